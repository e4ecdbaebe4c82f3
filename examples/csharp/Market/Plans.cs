using Aether;

namespace Market;

/// <summary>What each character means to do, as the stream tells it.</summary>
sealed class Plans(HostedWorld minds, Action<string, string?> onWithdrawn) : IAsyncDisposable
{
    readonly SortedDictionary<string, Intention> byActor = [];
    IAsyncEnumerator<News>? stream;

    public Intention[] All => [.. byActor.Values];

    /// <summary>A new stream begins with all that is pending.</summary>
    public async Task ReadAfresh()
    {
        await DisposeAsync();
        stream = minds.FollowAsync().GetAsyncEnumerator();
        await ReadOne();
    }

    /// <summary>A game in real time would read news as it comes. This one waits for each tick's.</summary>
    public async Task CatchUpWith(Thought tick)
    {
        while (!tick.Formed.All(Has) || tick.Withdrawn.Any(Has)) await ReadOne();
    }

    /// <summary>So that it is not played out again before the stream has told of its end.</summary>
    public void Drop(Intention resolved) => byActor.Remove(resolved.Actor);

    public ValueTask DisposeAsync() => stream?.DisposeAsync() ?? default;

    bool Has(Intention intention) => byActor.GetValueOrDefault(intention.Actor)?.Id == intention.Id;

    async Task ReadOne()
    {
        await stream!.MoveNextAsync();
        switch (stream.Current)
        {
            case News.Pending pending:
                byActor.Clear();
                pending.Intentions.ForEach(each => byActor[each.Actor] = each);
                break;
            case News.Formed { Intention: var intention }:
                byActor[intention.Actor] = intention;
                break;
            case News.Ended ended:
                byActor.Remove(ended.Actor);
                if (ended.Cause == "withdrawn") onWithdrawn(ended.Actor, ended.Reason);
                break;
        }
    }
}
