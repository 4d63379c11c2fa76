"""What the parts of /rituals share, and its buttons."""

from bot.games.rituals import GAME, creation, story, taps
from bot.rules import access
from bot.ui.desk import Desk

desk = Desk(GAME)


own = desk.suggest(access.own_names)
managed = desk.suggest(access.managed_names)

desk.tap_plays("rituals.create", creation.from_form)
desk.tap_shows("rituals.act", taps.act_card)
desk.tap_plays("rituals.test", taps.roll)
desk.tap_shows("rituals.power", taps.power_card)
desk.tap_plays("rituals.cast", taps.cast, once="for all")
desk.tap_plays("rituals.begin", taps.begin)
desk.tap_plays("rituals.wait", taps.wait)
desk.tap_plays("rituals.ending", taps.ending)
desk.tap_plays("rituals.finish", taps.finish)
desk.tap_plays("rituals.distract", taps.distract, once="for all")
desk.tap_plays("rituals.excuse", taps.excuse, once="for all")
desk.tap_plays("rituals.abandon", taps.abandon)
desk.tap_shows("rituals.effect", taps.effect_card)
desk.tap_shows("rituals.changing", taps.change_form)
desk.tap_plays("rituals.change", taps.change)
desk.tap_plays("rituals.cancel", taps.cancel)
desk.tap_plays("rituals.release", taps.release)
desk.tap_plays("rituals.wake", story.wake)
