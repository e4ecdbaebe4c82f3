using Aether;

namespace Market;

/// <summary>The game moves the bodies and says who saw what. Aether says what Mara and Bram then mean to do.</summary>
sealed class Game(HostedWorld minds) : IAsyncDisposable
{
    const string You = "robin", Slot = "quick";
    const string Help = "Try: go PLACE, take, drop, say PLACE (where the purse is), wait, mind WHO, save, load, quit.";

    readonly Plans plans = new(minds, (who, why) => Console.WriteLine($"{Name(who)} thinks again. {why}"));
    Street street = Street.AtFirst;
    Street? saved;

    public async Task Begin()
    {
        await minds.AddCharacterAsync(You, "Robin", "player");
        await minds.AddCharacterAsync("mara", "Mara");
        await minds.AddCharacterAsync("bram", "Bram", "guard", "watch");
        await minds.AddVerbAsync("walk_to", "{actor} [walk] to {place}.",
            needs: [], achieves: [new("?actor", "location", "?place")]);
        await minds.AddVerbAsync("take", "{actor} [take/takes/took] {item}.",
            needs: [new("?actor", "near", "?item")], achieves: [new("?item", "location", "?actor")]);
        await minds.ObserveAsync(new Observation
        {
            Text = "{actor} [leave/leaves/left] a purse in the market.",
            Actor = "mara",
            Facts = [PurseAt("market"), new("purse", "belongs_to", "mara"), new("purse", "worth", 12.5)],
            Unseen = [You, "bram"],
        });
        await minds.AddGoalAsync("mara", "Fetch my purse", want: PurseAt("mara"));
        await Become(street);
        await plans.ReadAfresh();

        Console.WriteLine($"You are Robin, in a street: {string.Join(" - ", Street.Places)}.");
        Console.WriteLine("Mara has left her purse in the market, and is in the tavern.");
        Console.WriteLine("Bram of the watch is in the garden.");
        Console.WriteLine(Help);
    }

    public Task Play(string[] words) => words switch
    {
        ["go", var place] when Street.Places.Contains(place) => Turn(Become(street.StepTowards(You, place))),
        ["take"] => street.CanReachPurse(You) ? Turn(Steal()) : Tell("There is no purse here to take."),
        ["drop"] => street.Purse == You ? Turn(Drop()) : Tell("You have no purse."),
        ["say", var place] when Street.Places.Contains(place) => Turn(Claim(place)),
        ["wait"] => Turn(Task.CompletedTask),
        ["mind", var who] when street.PlaceOf.ContainsKey(who) => ShowMind(who),
        ["save"] => Save(),
        ["load"] => saved == null ? Tell("Nothing has been saved.") : Load(saved),
        _ => Tell(Help),
    };

    public ValueTask DisposeAsync() => plans.DisposeAsync();

    // What you do is an observation.

    Task Steal() => MovePurse(You, "{actor} [pocket] the purse.", new Fact("purse", "taken_by", You));

    Task Drop() => MovePurse(street.PlaceOf[You], "{actor} [drop/drops/dropped] the purse.");

    async Task MovePurse(string to, string text, params Fact[] more)
    {
        await minds.ObserveAsync(new Observation
        {
            Text = text,
            Actor = You,
            Facts = [PurseAt(to), .. more],
            Witnesses = street.Beside(You),
            Unseen = street.Watching(You),
        });
        await Become(street with { Purse = to });
    }

    Task Claim(string place)
    {
        Console.WriteLine($"You: \"The purse is in the {place}.\"");
        var claim = new Observation { Actor = You, Claim = PurseAt(place), Witnesses = street.Beside(You) };
        return minds.ObserveAsync(claim);
    }

    // What the others do begins as an intention, and has happened only once it is resolved.

    async Task Turn(Task yourDeed)
    {
        await yourDeed;
        await plans.CatchUpWith(await minds.TickAsync());
        foreach (var intention in plans.All)
        {
            if (await PlayOut(intention) != null) plans.Drop(intention);
        }
        Look();
    }

    /// <returns>Null while it is still under way.</returns>
    async Task<Result?> PlayOut(Intention intention)
    {
        var who = intention.Actor;
        switch (intention.Verb)
        {
            case "walk_to":
                return await Walk(intention, intention.Parameters.Text("place"));
            case "take" when street.CanReachPurse(who):
                Console.WriteLine($"{Name(who)} picks up the purse.");
                await Become(street with { Purse = who });
                return await minds.SucceedAsync(intention);
            case "take":
                Console.WriteLine($"{Name(who)} looks for the purse in vain.");
                return await minds.FailAsync(intention, "It is not there.", PurseAt(street.PlaceOf[who], denied: true));
            case var _ when intention.Words != null:
                Console.WriteLine($"{Name(who)}: \"{intention.Words}\"");
                return await minds.SucceedAsync(intention);
            default:
                return await minds.FailAsync(intention, "That cannot be done here.");
        }
    }

    async Task<Result?> Walk(Intention intention, string towards)
    {
        var (who, place) = (intention.Actor, street.PlaceOf.GetValueOrDefault(towards, towards));
        if (!Street.Places.Contains(place)) return await minds.FailAsync(intention, "There is no such place.");
        await Become(street.StepTowards(who, place));
        Console.WriteLine($"{Name(who)} walks to the {street.PlaceOf[who]}. ({intention.Why})");
        if (street.PlaceOf[who] != place) return null;
        var result = await minds.SucceedAsync(intention);
        if (intention.Beliefs.Any(each => each.Subject == "purse") && !street.CanReachPurse(who))
        {
            Console.WriteLine($"{Name(who)} finds no purse there.");
            await minds.ObserveAsync(new Observation
            {
                Text = "{actor} [find/finds/found] no purse.",
                Actor = who,
                Facts = [PurseAt(place, denied: true)],
            });
        }
        return result;
    }

    /// <summary>Every change to the street comes through here, so that Aether knows who is near whom.</summary>
    Task Become(Street changed)
    {
        street = changed;
        return minds.SetNearAsync(street.Near());
    }

    // A save has two halves: the game's own world, and a slot for the minds.

    async Task Save()
    {
        await minds.SaveSlotAsync(Slot);
        saved = street;
        Console.WriteLine("Saved.");
    }

    async Task Load(Street then)
    {
        await minds.LoadSlotAsync(Slot);
        await plans.ReadAfresh();
        street = then;
        Console.WriteLine("Loaded. Nobody remembers what came after.");
        Look();
    }

    async Task ShowMind(string who)
    {
        foreach (var belief in await minds.BeliefsAsync(who))
            Console.WriteLine($"  {belief.Statement} ({belief.Origin})");
    }

    void Look()
    {
        var company = string.Join(" and ", street.Beside(You).Select(Name));
        var purse = street.Purse == You ? " You have the purse."
            : street.CanReachPurse(You) ? " The purse lies here." : "";
        Console.WriteLine($"You are in the {street.PlaceOf[You]}{(company == "" ? "" : $", with {company}")}.{purse}");
    }

    static Task Tell(string text) => Console.Out.WriteLineAsync(text);

    static Fact PurseAt(string place, bool denied = false) => new("purse", "location", place, denied);

    static string Name(string id) => char.ToUpperInvariant(id[0]) + id[1..];
}
