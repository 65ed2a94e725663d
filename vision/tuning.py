"""The limits that decide whether a card is found, named, doubted or refused.

A likeness is a correlation, and a share runs from 0 to 1. Light and colour are in logarithms, so
0.1 is about 10%, except for "greys", which run to 255. A face's pixel is about 0.6 mm on a card.
"""

from dataclasses import dataclass

Range = tuple[float, float]


@dataclass(frozen=True)
class Sliding:
    """A limit that is `start` at 0, and has moved by `change` at 1."""

    start: float
    change: float

    def at(self, share: float) -> float:
        return self.start + self.change * share


@dataclass(frozen=True)
class OutlineLimits:
    """Which regions of a picture are shaped like a card."""

    least_area: float = 0.0015  # share of the picture
    most_area: float = 0.97
    least_fill: float = 0.88  # share of the four-sided shape round it
    least_side_seen: float = 0.3  # share of each side
    least_straight: float = 0.65  # share of all sides that lies on their lines
    least_print: float = 0.012  # contrast of its strokes; with less it is blank
    most_regions: int = 3000


@dataclass(frozen=True)
class KeypointLimits:
    """When print alone shows where a card lies."""

    least_contrast: float = 0.015  # low, for small cards in dull sleeves on a loud mat
    most_distance: float = 0.75  # of a match, as a share of its last neighbour's
    least_matches: int = 5
    most_centre_gap: float = 0.35  # between matches that agree, in card widths
    most_zoom_gap: float = 0.5  # as a logarithm
    most_turn_gap: float = 0.6  # about radians
    least_for_perspective: int = 12  # matches; with fewer a card is taken as a parallelogram
    least_in_perspective: int = 10  # of those, that agree
    least_spread: float = 0.2  # share of the face that they span
    most_cards: int = 60


@dataclass(frozen=True)
class CuttingLimits:
    """What is cut out to be learnt. A shape is a width over a height."""

    least_area: float = 0.001  # of a card in a spread, as a share of the picture
    spread_shape: Range = (0.5, 0.95)
    most_size_gap: float = 0.42  # between the cards of a spread, as the logarithm of area
    most_overlap: float = 0.2
    lone_area: Range = (0.025, 0.85)  # of a card that is trimmed, as a share of the picture
    lone_shape: Range = (0.55, 0.88)
    close_cut_shape: Range = (0.6, 0.735)  # of a picture that is all card; a photo is 0.56 or 0.75
    least_panel_area: float = 0.6  # a level outline this large may be a panel on the card
    most_table_edges: float = 0.01  # share of what is round a card; with more, that is print
    # For a card with no outline, as shares of the usual likeness of this deck's edges:
    least_edge: float = 0.55
    sound_edge: float = 0.7  # an outline with less is drawn again
    most_like_cloth: float = 0.75  # share of its colours
    edge_above_cloth: float = 0.2
    most_overlap_sought: float = 0.4  # with other cards, of the place where it is looked for
    most_overlap_found: float = 0.1


@dataclass(frozen=True)
class FitLimits:
    """When a card's art is an enrolled one's. Limits slide from a few pips to a full picture."""

    least_aligned: float = 0.35  # likeness; with less, aligning is given up
    most_moved: float = 0.5  # by aligning, in half heights of a card
    least_visible: float = 0.22  # share of a face that lies under other cards
    leeway_under: float = 0.3  # its strokes are judged as if it were no fuller than this
    overexposed: float = 0.1  # share of a face that is burnt out, above the enrolled one's
    least_unburnt: float = 0.55  # share of its strokes
    faintest_stroke: float = 0.025  # contrast that counts as half printed
    same_stroke: float = 0.8  # likeness
    most_paper: float = 0.6  # share of a face; with more it has only a few pips
    least_shown: Sliding = Sliding(0.9, -0.25)
    most_clash: Sliding = Sliding(0.08, 0.17)
    most_extra: Sliding = Sliding(0.18, 0.1)
    least_hue: Sliding = Sliding(0.75, 0.03)
    least_tone: Sliding = Sliding(0.9, -0.45)
    same_art_misfit: Sliding = Sliding(0.06, 0.22)  # with less, only a number or a cube differs
    rival_shown: float = 0.5  # a fit with more of both must be beaten
    rival_hue: float = 0.3
    winning_margin: float = 0.05  # of misfit, over a rival
    winning_share: float = 0.6  # of the winner's own misfit, if that is the wider margin


@dataclass(frozen=True)
class LeadLimits:
    """Which enrolled cards are fitted at all, by the likeness of their thumbnails."""

    least_likeness: float = 0.3
    most_behind_best: float = 0.22
    most_behind_good_fit: float = 0.03  # and that fit's misfit besides
    most_fits: int = 8
    most_failures: int = 4


@dataclass(frozen=True)
class NumberLimits:
    """When a number is an enrolled one. Limits slide from a blurred number to a sharp one."""

    detail: Range = (0.9, 1.4)  # strokes that can be told apart across it: blurred, and sharp
    least_pixels: float = 5
    enough_pixels: float = 8  # in fewer, noise passes for detail
    false_detail: float = 0.1  # for each pixel fewer
    least_greys: float = 10
    most_unexplained: float = 0.009  # when blurred
    sharp_allowance: float = 8  # times as much when sharp
    most_at_a_point: Sliding = Sliding(0.1, 0.12)
    hopeless: float = 0.5  # unexplained; no more blurs are tried
    most_hidden: float = 0.04  # of its middle, by a cube; more could hide what makes a 5 a 6
    winning_ratio: float = 2  # a rival must leave so many times as much unexplained,
    winning_margin: float = 0.01  # and so much more
    beyond_doubt: float = 0.015  # unexplained; with more, other families' numbers are tried too
    most_decoys: int = 8


@dataclass(frozen=True)
class FamilyLimits:
    """Which enrolled cards share their art, and what they show of where numbers are printed."""

    least_likeness: float = 0.6  # of thumbnails
    least_hue: float = 0.93  # likeness; a recoloured cover is no sibling
    most_differences: int = 3
    largest_number: float = 0.16  # share of a face's height
    enough_covers: int = 40  # so many with no look-alike among them show that a deck has none
    outsize: float = 1.8  # times the usual size, a difference is a flaw in the picture
    least_support: float = 0.25  # for a place, against the commonest; a glint has less
    most_places: int = 8
    same_surroundings: float = 0.6  # likeness at which a place is found on another face
    least_greys: float = 30  # a place with less is bare paper


@dataclass(frozen=True)
class FigureLimits:
    """Which small figures may be a number, and when one of them is another."""

    height: Range = (3.5, 14)  # in a face's pixels
    widest: float = 1.7  # in its own heights: two digits
    most_uneven: float = 0.3  # ground round it, as a share of its contrast
    least_slender: float = 5.2  # edge for its size; a dot or a star has less, and so may a 1
    least_greys: float = 35
    bold_greys: float = 80  # a bold figure in a corner must be seen
    corner: float = 0.6  # off centre
    most_unexplained: float = 0.11
    bold_detail: Range = (1.2, 1.6)  # from blurred to sharp,
    bold_unexplained: Range = (0.025, 0.06)  # and what is allowed a bold figure then
    jpeg_greys: float = 18  # that compression may spoil
    least_ink: float = 0.3  # against the enrolled figure; with less, that was a speck
    least_shared: float = 0.35  # share of the covers that have a figure where a number is
    most_figures: int = 4


@dataclass(frozen=True)
class DifferenceLimits:
    """When a small place is printed otherwise, and not just covered or scuffed."""

    least: float = 0.5  # squared difference, in units of local contrast
    above_usual: float = 8  # times what the two pictures differ by all over
    least_contrast: Sliding = Sliding(0.25, -0.15)  # of the face's; plain paper shows every speck
    least_at_a_point: float = 0.22  # share of the place's own contrast
    most_around: float = 0.3  # difference round it, as a share of its own
    unstained: float = 0.1  # change of colour; with less, what is round it doesn't matter
    covered: float = 0.3  # change of colour that shows a cube or glare
    most_places: int = 8


@dataclass(frozen=True)
class TitleLimits:
    """When a strip of fine strokes is other print."""

    word: tuple[int, int] = (32, 6)  # the strip, in a face's pixels
    most_other: float = 0.5  # share of it
    less_alike: float = 0.1  # than the card's other strokes are
    faintest: float = 0.12  # power, against its bold strokes


@dataclass(frozen=True)
class InkLimits:
    """When print is in other inks. An ink's depth is the share of light that it absorbs."""

    most_gap: Sliding = Sliding(0.17, 0.3)  # between two colours: red is 0.25 or more from purple
    recoloured: Sliding = Sliding(0.3, 0.1)  # share of the ink that may be further off
    most_vivid: float = 1.3  # times, from one camera to another
    faintest: float = 0.1  # depth
    most_fullness: float = 0.3  # of a card whose figures are counted
    most_pictured: float = 0.6  # fullness of a card whose inks are compared at all
    least_figure: int = 16  # pixels at half size
    least_enclosed: float = 0.15  # area within outlines, against their own
    filled: float = 0.12  # depth of a filling, against its outline's
    tint: float = 0.04  # depth that shows a filling in a bright picture,
    tint_on_white: float = 0.01  # and where the paper is burnt to white


@dataclass(frozen=True)
class PhotoLimits:
    """What counts as a card in a whole photo."""

    least_width: float = 36  # pixels: nothing can be told of a smaller card
    least_likeness: float = 0.4  # of an outline's best thumbnail
    least_shown: float = 0.35  # of an enrolled card, to be worth mentioning
    most_overlap: float = 0.6  # with a card that has been found
    same_outline: float = 0.9  # overlap
    same_doubt: float = 0.5  # overlap at which two unsure cards are one
    unknown_size: Range = (0.5, 2)  # against the known cards' area
    unknown_least_area: float = 0.01  # share of the photo, if no card is known
    unknown_shape: Range = (0.55, 0.9)
    ill_aligned: Range = (0.6, 0.9)  # share of an enrolled card that shows
    heaped_size: Range = (0.7, 1.4)  # of a card that lies under another, against its area
    heaped_overlap: Range = (0.15, 0.8)
    heaped_likeness: float = 0.8  # of the side of its thumbnail that shows
    mirrored_likeness: float = 0.55  # of an unsure card in a mirror, to read the photo so too,
    mirrored_margin: float = 0.02  # and so much above its likeness as it is
    most_outlines: int = 400


@dataclass(frozen=True)
class SlotLimits:
    """What counts as a slot's card, and a slot as empty."""

    least_inside: float = 0.55  # share of the card
    least_filled: float = 0.15  # share of the slot
    outline_size: Range = (0.65, 1.4)  # against the usual card's area
    least_shown: float = 0.3  # of an enrolled card; with more, the slot is not empty
    edge: float = 0.07  # contrast
    edge_above_grain: float = 5  # times; but never more than twice `edge`
    most_edges: float = 0.25  # share of a plain slot
    longest_edge: float = 0.65  # share of its width: longer than a cube or two could make
    common_colour: float = 0.3  # share of the table that has it
    least_like_table: float = 0.7  # share of the slot in common colours
    least_grain: float = 0.72  # against the table's: a palm has wood's colour, but not its grain
    patterned_edges: float = 0.05  # share of the table
    # An empty slot on such a table has so many times less, or more, than the table:
    pattern_less_grain: float = 3
    pattern_fewer_edges: float = 4
    pattern_most_edges: Sliding = Sliding(0.2, 1.5)
    pattern_common_colour: float = 0.08  # share of the table that has it, at least,
    pattern_colour_by_edges: float = 0.015  # or this over its share of edges
    least_like_pattern: float = 0.68
    deepest_shadow: float = 0.8
    same_tint: Sliding = Sliding(0.05, 0.12)  # from a grey table to a vivid one


@dataclass(frozen=True)
class MemoryLimits:
    """When a slot still holds what it held, and when a hand hides it."""

    changed: float = 0.3  # contrast, at a point
    least_likeness: float = 0.7
    blank: float = 0.05  # contrast under which likeness says nothing
    most_covered: float = 0.25
    digit_pixels: Range = (5, 130)  # a smaller change is a speck, and a larger one a cube
    most_cubes: float = 0.08  # share of an empty slot; any card's print changes more
    look_alike: float = 0.5  # likeness
    hand_colour: float = 0.1
    hand_light: float = 0.12  # skin can be much like wood, so round a card a shadow is waited out
    hand_light_when_empty: float = 0.8  # where there was no card, a shadow is let be
    most_hidden: float = 0.25
    most_hidden_near_a_hand: float = 0.06


@dataclass(frozen=True)
class MotionLimits:
    """When the picture is at rest, and when the rows have been knocked. Lengths are in slots."""

    changed: float = 0.12  # light, at a point
    most_changed: int = 5  # of 5,376 points; a card covers some 350
    most_code_bits: int = 56  # in which a landmark may differ from itself
    least_matches: int = 8  # that make one card, or the table, a witness
    least_cards: int = 3  # witnesses of a knock
    unmoved: float = 0.015
    agreeing: float = 0.03
    on_a_slot: float = 0.2
    same_knock: float = 0.3  # a movement that goes so much further is a row that slid too
    least_table: float = 3  # anything narrower that moves is a box or a pile
    zoom: Range = (0.7, 1.4)


@dataclass(frozen=True)
class Tuning:
    """All of them. Make another with `dataclasses.replace`, and hand it to a `Recogniser`."""

    outlines: OutlineLimits = OutlineLimits()
    keypoints: KeypointLimits = KeypointLimits()
    cutting: CuttingLimits = CuttingLimits()
    fit: FitLimits = FitLimits()
    leads: LeadLimits = LeadLimits()
    numbers: NumberLimits = NumberLimits()
    families: FamilyLimits = FamilyLimits()
    figures: FigureLimits = FigureLimits()
    differences: DifferenceLimits = DifferenceLimits()
    titles: TitleLimits = TitleLimits()
    inks: InkLimits = InkLimits()
    photos: PhotoLimits = PhotoLimits()
    slots: SlotLimits = SlotLimits()
    memory: MemoryLimits = MemoryLimits()
    motion: MotionLimits = MotionLimits()


DEFAULT_TUNING = Tuning()


def between(value: float, limits: Range) -> bool:
    return limits[0] < value < limits[1]
