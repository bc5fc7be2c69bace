from eightoff.shared.protocol.messages import Ack
from tests.scenarios.world import World


def test_a_move_whose_commit_fails_is_not_acknowledged():
    world = World()
    (ann,) = world.race("Ann")
    world.dies_before_commit = True
    ann.play("3D-e")
    assert (world.down_at is not None, ann.heard(Ack), len(ann.pending)) == (True, [], 1)
