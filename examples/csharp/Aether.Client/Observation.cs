#nullable enable
using System;
using System.Collections.Generic;

namespace Aether
{
    /// <summary>Something that happened in your game, and who perceived it.</summary>
    public sealed class Observation
    {
        /// <summary>How it is remembered, such as "{actor} [drop] the coin." With a claim it may be left out.</summary>
        public string Text { get; set; } = "";
        public string? Actor { get; set; }
        public string? Target { get; set; }
        /// <summary>What is seen to be so.</summary>
        public IEnumerable<Fact> Facts { get; set; } = Array.Empty<Fact>();
        /// <summary>What the actor says. Each listener weighs it by trust.</summary>
        public Fact? Claim { get; set; }
        /// <summary>With the actor, they perceive it, and know that each other did.</summary>
        public IEnumerable<string> Witnesses { get; set; } = Array.Empty<string>();
        /// <summary>They perceive it, and nobody knows.</summary>
        public IEnumerable<string> Unseen { get; set; } = Array.Empty<string>();
        /// <summary>They are taken to have perceived it, and did not.</summary>
        public IEnumerable<string> Distracted { get; set; } = Array.Empty<string>();
        /// <summary>A word for this kind of event, which a rule can wait for.</summary>
        public string? Type { get; set; }
        /// <summary>Other names in it, for the text and for rules.</summary>
        public Dictionary<string, string> Parts { get; } = new Dictionary<string, string>();
        public double Importance { get; set; } = 0.5;

        public JsonObject ToJson() => new JsonObject
        {
            ["text"] = Text,
            ["actor"] = Actor,
            ["target"] = Target,
            ["facts"] = Facts,
            ["claim"] = Claim,
            ["witnesses"] = Witnesses,
            ["unseen"] = Unseen,
            ["distracted"] = Distracted,
            ["type"] = Type,
            ["parts"] = Parts,
            ["importance"] = Importance,
        };
    }
}
