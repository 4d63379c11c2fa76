from tests.campaign import faults
from tests.campaign.running import Campaign
from tests.databases import only_sqlite


@only_sqlite
async def test_a_fortnight_with_every_kind_of_fault(world):
    """With this seed, the disk is full as a prepared post is sent."""
    campaign = Campaign(world, seed=2, fault_chance=0.5)
    await campaign.run(tables=2, days=14, keys=["dnd", "icons"])
    assert len(campaign.fired) == len(faults.KINDS) and campaign.checks.passes
    backups = world.env.bot.services.database.backend.file.with_name("tablekeep-backups")
    assert len(list(backups.iterdir())) == 7
