from yueni.plans import System

SYSTEMS: list[System] = []
