#nullable enable
using System.Collections.Generic;

namespace Aether
{
    /// <summary>Something that may be so. With no value, it is a question.</summary>
    public sealed class Fact
    {
        /// <summary>With none, the attribute is a sentence.</summary>
        public string? Subject { get; }
        public string Attribute { get; }
        /// <summary>Null, or a bool, string or number. A number comes back as a long or a double.</summary>
        public object? Value { get; }
        public bool Denied { get; }
        /// <summary>The world minutes in which it held. With none, it is about the present.</summary>
        public (long First, long Last)? At { get; }

        public Fact(
            string? subject, string attribute, object? value = null, bool denied = false, (long, long)? at = null)
        {
            (Subject, Attribute, Value, Denied, At) = (subject, attribute, value, denied, at);
        }

        public static Fact From(JsonObject json)
        {
            (long, long)? at = json["at"] switch
            {
                long minute => (minute, minute),
                List<object?> span => ((long)span[0]!, (long)span[1]!),
                _ => null,
            };
            return new Fact(json.TextOrNull("subject"), json.Text("attribute"), json["value"], json.Flag("denied"), at);
        }

        public JsonObject ToJson() => new JsonObject
        {
            ["subject"] = Subject,
            ["attribute"] = Attribute,
            ["value"] = Value,
            ["denied"] = Denied,
            ["at"] = At is var (first, last) ? first == last ? (object)first : new[] { first, last } : null,
        };
    }
}
