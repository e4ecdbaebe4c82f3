#nullable enable
using System.Collections.Generic;

namespace Aether
{
    /// <summary>A reply. What has no property here is in <see cref="Raw"/>.</summary>
    public abstract class Reply
    {
        public JsonObject Raw { get; }

        protected Reply(JsonObject raw) => Raw = raw;
    }

    /// <summary>What a character means to do. Nothing has happened until you resolve it.</summary>
    public sealed class Intention : Reply
    {
        public Intention(JsonObject raw) : base(raw) { }

        public string Id => Raw.Text("id");
        public string Actor => Raw.Text("actor_id");
        /// <summary>One of your verbs, or a kind of speech.</summary>
        public string Verb => Raw.Object("action").Text("type");
        public JsonObject Parameters => Raw.Object("action").Object("parameters");
        /// <summary>Whom it is said or done to.</summary>
        public string? To => Raw.TextOrNull("to");
        /// <summary>What is to be said, if it is speech.</summary>
        public string? Words => Raw.TextOrNull("words");
        public string Label => Raw.Text("label");
        public string Why => Raw.Text("why");
        public List<Fact> Beliefs => Raw.List("beliefs", Fact.From);
    }

    /// <summary>What came of a tick, or of a slice of its thinking.</summary>
    public sealed class Thought : Reply
    {
        public Thought(JsonObject raw) : base(raw) { }

        public List<Intention> Formed => Raw.List("intentions", each => new Intention(each));
        public List<Intention> Withdrawn => Raw.List("withdrawn", each => new Intention(each));
        public int StillToThink => Raw.Whole("still_to_think");
    }

    public sealed class Result : Reply
    {
        public Result(JsonObject raw) : base(raw) { }

        /// <summary>False if it failed, was refused by the rules, or had been withdrawn.</summary>
        public bool Accepted => Raw.Flag("accepted");
        public string? Reason => Raw.TextOrNull("reason");
    }

    public sealed class Belief : Reply
    {
        public Belief(JsonObject raw) : base(raw) { }

        public Fact Fact => Fact.From(Raw.Object("fact"));
        public string Statement => Raw.Text("statement");
        /// <summary>How it was come by, in words.</summary>
        public string Origin => Raw.Text("origin");
    }

    /// <summary>An event of the stream of intentions.</summary>
    public abstract class News : Reply
    {
        News(JsonObject raw) : base(raw) { }

        /// <summary>It comes first, and again after a slot is loaded. Any intention that it lacks is over.</summary>
        public sealed class Pending : News
        {
            public Pending(JsonObject raw) : base(raw) { }

            public List<Intention> Intentions => Raw.List("items", each => new Intention(each));
        }

        public sealed class Formed : News
        {
            public Formed(JsonObject raw) : base(raw) { }

            public Intention Intention => new Intention(Raw);
        }

        public sealed class Ended : News
        {
            public Ended(JsonObject raw) : base(raw) { }

            public string Id => Raw.Text("id");
            public string Actor => Raw.Text("actor_id");
            /// <summary>"resolved", "withdrawn" or "rewound".</summary>
            public string Cause => Raw.Text("cause");
            public string? Reason => Raw.TextOrNull("reason");
        }
    }
}
