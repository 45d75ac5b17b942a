"""Desert's geometry and scoring with plain sets, as a check on the bitboards."""

from collections import Counter


def touching(name):
    column, row = ord(name[0]), int(name[1:])
    beside = (row, row + 1) if (column - ord("a")) % 2 else (row - 1, row)
    places = [(column, row - 1), (column, row + 1)]
    places += [(column + step, r) for step in (-1, 1) for r in beside]
    return {f"{chr(c)}{r}" for c, r in places}


def around(names):
    return {other for name in names for other in touching(name)}


def region(start, within, walls=frozenset()):
    """The hexes of `within` that connect to `start` without crossing a pair in `walls`."""
    found, edge = {start}, [start]
    while edge:
        here = edge.pop()
        for there in touching(here) & within - found:
            if not walls or frozenset((here, there)) not in walls:
                found.add(there)
                edge.append(there)
    return found


def named(rows):
    return {
        f"{chr(ord('a') + c)}{r}": cell
        for r, row in enumerate(rows, 1)
        for c, cell in enumerate(row)
    }


class Referee:
    """Follows a game from the moment that all leaders are down. A caravan is named `r1`."""

    def __init__(self, board, river, villages):
        cells = named(row.split() for row in board)
        self.land = {name for name, cell in cells.items() if cell != "##"}
        self.palms = {name for name, cell in cells.items() if cell == "()"}
        self.water = {name: cell[1] for name, cell in cells.items() if cell[0] == "~"}
        self.stacks = {name: [15, 10, 5] for name, cell in cells.items() if cell == "$3"}
        self.camels = {name: cell.lower() for name, cell in cells.items() if cell[0].isalpha()}
        self.river, self.villages = river, villages
        self.enclosed, self.scored, self.points = {}, set(), Counter()

    def hexes(self, caravan):
        return {name for name, owner in self.camels.items() if owner == caravan}

    def stocked(self):
        return {name for name, stack in self.stacks.items() if stack}

    def growth(self, caravan):
        rivals = {
            n for n, other in self.camels.items() if other[0] == caravan[0] and other != caravan
        }
        taken = {*self.camels, *self.palms, *self.stocked(), *self.enclosed}
        return around(self.hexes(caravan)) & self.land - taken - around(rivals)

    def place(self, caravan, name):
        self.camels[name] = caravan
        empty, own, seen = self.land - set(self.camels), self.hexes(caravan), set()
        for start in touching(name) & empty:
            if start not in seen:
                seen |= (area := region(start, empty))
                if around(area) & set(self.camels) <= own:
                    self.enclosed |= dict.fromkeys(area, caravan)
        held = own | {name for name, owner in self.enclosed.items() if owner == caravan}
        reached, seat = held | around(own), int(caravan[1])
        for token in [self.water.pop(hole) for hole in held & set(self.water)]:
            self.points[seat, "water"] += int(token) if token.isdigit() else 0
        for palm in reached & self.palms:
            self.points[seat, "oases"] += 5 * self.first(caravan, palm)
        if any({one, other} <= own for one, other in self.river):
            self.points[seat, "river"] += 5 * self.first(caravan, "river")
        for site in reached & set(self.stacks):
            for village, hexes in self.villages.items():
                if held & set(hexes) and self.first(caravan, site, village) and self.stacks[site]:
                    self.points[seat, "bazaars"] += self.stacks[site].pop(0)

    def first(self, *deed):
        new = deed not in self.scored
        self.scored.add(deed)
        return new

    def area_points(self, seat):
        area = {name for name, owner in self.enclosed.items() if owner[1] == str(seat)}
        return len(area - self.palms - self.stocked())
