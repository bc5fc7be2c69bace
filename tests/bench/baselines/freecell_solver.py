"""Freecell Solver in this process, so that no start-up time counts against it."""

import ctypes
import ctypes.util


class FreecellSolver:
    def __init__(self, options):
        self._library = ctypes.CDLL(
            ctypes.util.find_library("freecell-solver") or "libfreecell-solver.so.0"
        )
        self._library.freecell_solver_user_alloc.restype = ctypes.c_void_p
        self._solver = ctypes.c_void_p(self._library.freecell_solver_user_alloc())
        words = [word.encode() for word in options.split()]
        error, last = ctypes.c_char_p(), ctypes.c_int()
        status = self._library.freecell_solver_user_cmd_line_parse_args_with_file_nesting_count(
            self._solver,
            len(words),
            (ctypes.c_char_p * len(words))(*words),
            0,
            (ctypes.c_char_p * 1)(None),
            None,
            None,
            ctypes.byref(error),
            ctypes.byref(last),
            -1,
            None,
        )
        assert status == 0, error.value

    def solve(self, board):
        """The number of moves in its solution, or None."""
        won = self._library.freecell_solver_user_solve_board(self._solver, board) == 0
        moves = self._library.freecell_solver_user_get_moves_left(self._solver) if won else None
        self._library.freecell_solver_user_recycle(self._solver)
        return moves
