using System.Collections.Immutable;

namespace Market;

/// <summary>The game's own world: four places in a row, and where everyone is. Aether knows nothing of it.</summary>
/// <param name="Purse">The place where it lies, or whoever has it.</param>
record Street(ImmutableSortedDictionary<string, string> PlaceOf, string Purse)
{
    public static readonly string[] Places = ["tavern", "square", "market", "garden"];

    public static readonly Street AtFirst = new(
        new Dictionary<string, string> { ["robin"] = "market", ["mara"] = "tavern", ["bram"] = "garden" }
            .ToImmutableSortedDictionary(),
        Purse: "market");

    public string[] Beside(string who) => [.. Within(0, who)];

    /// <summary>Those who see someone from the next place, without being noticed.</summary>
    public string[] Watching(string who) => [.. Within(1, who).Except(Beside(who))];

    public Dictionary<string, string[]> Near() =>
        PlaceOf.Keys.ToDictionary(who => who, who => CanReachPurse(who) ? [.. Beside(who), "purse"] : Beside(who));

    public bool CanReachPurse(string who) => Purse == PlaceOf[who];

    public Street StepTowards(string who, string place)
    {
        var (from, to) = (Position(who), Array.IndexOf(Places, place));
        return this with { PlaceOf = PlaceOf.SetItem(who, Places[from + Math.Sign(to - from)]) };
    }

    int Position(string who) => Array.IndexOf(Places, PlaceOf[who]);

    IEnumerable<string> Within(int steps, string who) =>
        PlaceOf.Keys.Where(other => other != who && Math.Abs(Position(other) - Position(who)) <= steps);
}
