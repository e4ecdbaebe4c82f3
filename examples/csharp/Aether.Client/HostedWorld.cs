#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net.Http;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Aether
{
    /// <summary>The minds of a world whose space belongs to your game.</summary>
    public sealed class HostedWorld
    {
        static readonly string[] Nobody = Array.Empty<string>();

        readonly Connection server;
        readonly string path;

        public string Id { get; }

        /// <summary>One that the server already has.</summary>
        public HostedWorld(Connection server, string id)
        {
            (this.server, Id, path) = (server, id, $"worlds/{Uri.EscapeDataString(id)}");
        }

        /// <summary>An empty one, or one from a scenario of the server's that has `hosted: true`.</summary>
        public static async Task<HostedWorld> CreateAsync(
            Connection server, string? id = null, string? scenario = null, long seed = 0)
        {
            var body = new JsonObject
            {
                ["id"] = id,
                ["scenario"] = scenario,
                ["hosted"] = scenario == null,
                ["seed"] = seed,
            };
            var world = await server.SendAsync(HttpMethod.Post, "worlds", body, once: true);
            return new HostedWorld(server, world.Text("id"));
        }

        /// <summary>Give the role "player" to anyone whom your game controls.</summary>
        public Task AddCharacterAsync(string id, string name, string role = "", params string[] factions) => Once(
            "characters",
            new JsonObject { ["id"] = id, ["name"] = name, ["role"] = role, ["factions"] = factions });

        public Task AddGoalAsync(string who, string description, Fact want, int priority = 50) => Once(
            $"minds/{Uri.EscapeDataString(who)}/goals",
            new JsonObject { ["description"] = description, ["want"] = want, ["priority"] = priority });

        /// <summary>Something that your game can play out. In its facts, "?actor" is whoever does it.</summary>
        public Task AddVerbAsync(string name, string wording, Fact[] needs, Fact[] achieves) => Post(
            "verbs",
            new JsonObject { ["name"] = name, ["wording"] = wording, ["needs"] = needs, ["achieves"] = achieves });

        /// <summary>For each of these characters, all the people and things that it is now near.</summary>
        public Task SetNearAsync(Dictionary<string, string[]> near) => Post("near", new JsonObject { ["near"] = near });

        public Task ObserveAsync(params Observation[] observations) =>
            Once("observations", new JsonObject { ["observations"] = observations.Select(each => each.ToJson()) });

        /// <summary>One world minute. With `minds`, only so many think now, and the rest wait for ThinkAsync.</summary>
        public async Task<Thought> TickAsync(int? minds = null) =>
            new Thought(await Once("ticks", new JsonObject { ["minds"] = minds }));

        public async Task<Thought> ThinkAsync(int? minds = null) =>
            new Thought(await Post("think", new JsonObject { ["minds"] = minds }));

        public Task<List<Intention>> IntentionsAsync() => All("intentions?", each => new Intention(each));

        /// <summary>What is pending, and then each intention as it is formed and as it ends.</summary>
        public async IAsyncEnumerable<News> FollowAsync([EnumeratorCancellation] CancellationToken cancel = default)
        {
            await foreach (var (name, data) in server.ListenAsync($"{path}/intentions/stream", cancel))
            {
                if (name == "pending") yield return new News.Pending(data);
                if (name == "intention") yield return new News.Formed(data);
                if (name == "ended") yield return new News.Ended(data);
            }
        }

        /// <summary>It now happens, by default before those who are near.</summary>
        public Task<Result> SucceedAsync(
            Intention intention, string[]? witnesses = null, string[]? unseen = null, string[]? distracted = null) =>
            Resolve(intention, new JsonObject
            {
                ["witnesses"] = witnesses,
                ["unseen"] = unseen ?? Nobody,
                ["distracted"] = distracted ?? Nobody,
            });

        /// <summary>The character remembers the reason, believes what it learned, and plans again.</summary>
        public Task<Result> FailAsync(Intention intention, string reason, params Fact[] learned) =>
            Resolve(intention, new JsonObject { ["succeeded"] = false, ["reason"] = reason, ["learned"] = learned });

        public Task<List<Belief>> BeliefsAsync(string who) =>
            All($"minds/{Uri.EscapeDataString(who)}/beliefs?status=active&", each => new Belief(each));

        public Task SaveSlotAsync(string name) => server.SendAsync(HttpMethod.Put, $"{path}/{Slot(name)}");

        public Task LoadSlotAsync(string name) => Once($"{Slot(name)}/load", null);

        public Task DeleteSlotAsync(string name) => server.SendAsync(HttpMethod.Delete, $"{path}/{Slot(name)}");

        public Task<List<string>> SlotsAsync() => All("slots?", each => each.Text("name"));

        static string Slot(string name) => $"slots/{Uri.EscapeDataString(name)}";

        async Task<Result> Resolve(Intention intention, JsonObject how) =>
            new Result(await Once($"intentions/{intention.Id}/resolve", how));

        // The server keeps every key, so what does no harm twice goes without.
        Task<JsonObject> Post(string route, JsonObject body) =>
            server.SendAsync(HttpMethod.Post, $"{path}/{route}", body);

        Task<JsonObject> Once(string route, JsonObject? body) =>
            server.SendAsync(HttpMethod.Post, $"{path}/{route}", body, once: true);

        async Task<List<T>> All<T>(string query, Func<JsonObject, T> read)
        {
            var found = new List<T>();
            for (object? offset = 0; offset != null;)
            {
                var page = await server.SendAsync(HttpMethod.Get, $"{path}/{query}limit=1000&offset={offset}");
                found.AddRange(page.List("items", read));
                offset = page["next_offset"];
            }
            return found;
        }
    }
}
