def menu():
    pass


COMMANDS = ()
