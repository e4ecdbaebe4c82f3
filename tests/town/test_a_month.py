from model_house import Scripted
from town_measures import a_month_of, is_well_attended


def test_the_town_is_alive_on_day_thirty_and_calls_no_model_though_there_is_one():
    model = Scripted()
    month = a_month_of(None, seed=7, model=model)
    assert model.prompts == []
    assert month.claims_late >= month.claims_early / 2 and month.fresh_share > 0.5
    for week in month.kinds_by_week:
        assert len(week) >= 4 and 2 * max(week.values()) < week.total()
    assert month.longest_fast < 36
    assert month.mean_affinity > 0.1 and month.hostile_share < 0.1 and month.repeated_share < 0.3
    assert [*map(is_well_attended, month.parties)] == [True]
