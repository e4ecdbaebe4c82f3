#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Aether
{
    /// <summary>A JSON object. A value is null, a bool, long, double or string, a list, or another object.</summary>
    public sealed class JsonObject : Dictionary<string, object?>
    {
        public string Text(string name) => (string)this[name]!;
        public string? TextOrNull(string name) => TryGetValue(name, out var value) ? (string?)value : null;
        public int Whole(string name) => checked((int)(long)this[name]!);
        public bool Flag(string name) => (bool)this[name]!;
        public JsonObject Object(string name) => (JsonObject)this[name]!;
        public List<T> List<T>(string name) => ((List<object?>)this[name]!).Cast<T>().ToList();
        public List<T> List<T>(string name, Func<JsonObject, T> read) => List<JsonObject>(name).Select(read).ToList();
    }

    /// <summary>.NET Standard has no JSON of its own, and Unity's cannot read a value of unknown type.</summary>
    public static class Json
    {
        public static string Write(object? value) => value switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            string text => Quoted(text),
            double number when !double.IsFinite(number) => throw new ArgumentException($"JSON has no {number}."),
            float number when !float.IsFinite(number) => throw new ArgumentException($"JSON has no {number}."),
            double or float => WithAPoint(((IFormattable)value).ToString("R", CultureInfo.InvariantCulture)),
            byte or short or int or uint or long or decimal => Convert.ToString(value, CultureInfo.InvariantCulture),
            Fact fact => Write(fact.ToJson()),
            IDictionary map =>
                "{" + string.Join(",", map.Keys.Cast<string>().Select(key => Field(key, map[key]))) + "}",
            IEnumerable list => "[" + string.Join(",", list.Cast<object?>().Select(Write)) + "]",
            _ => throw new ArgumentException($"A {value.GetType().Name} cannot be sent as JSON."),
        };

        public static object? Read(string text) => new Reader(text).Whole();

        static string Field(string name, object? value) => Quoted(name) + ":" + Write(value);

        // Or 2.0 would come back as a whole number.
        static string WithAPoint(string number) => number.IndexOfAny(new[] { '.', 'E' }) < 0 ? number + ".0" : number;

        static string Quoted(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (var each in text)
            {
                if (each < ' ' || each == '"' || each == '\\') quoted.Append($"\\u{(int)each:x4}");
                else quoted.Append(each);
            }
            return quoted.Append('"').ToString();
        }

        sealed class Reader
        {
            readonly string text;
            int at;

            public Reader(string text) => this.text = text;

            public object? Whole()
            {
                var value = Value();
                SkipSpace();
                return at == text.Length ? value : throw Fault();
            }

            object? Value()
            {
                if (Take("null")) return null;
                if (Take("true")) return true;
                if (Take("false")) return false;
                if (Take("\"")) return RestOfString();
                if (Take("["))
                {
                    var list = new List<object?>();
                    Items("]", () => list.Add(Value()));
                    return list;
                }
                if (Take("{"))
                {
                    var map = new JsonObject();
                    Items("}", () =>
                    {
                        var name = Take("\"") ? RestOfString() : throw Fault();
                        map[name] = Take(":") ? Value() : throw Fault();
                    });
                    return map;
                }
                return Number();
            }

            void Items(string end, Action readOne)
            {
                if (Take(end)) return;
                do readOne(); while (Take(","));
                if (!Take(end)) throw Fault();
            }

            object Number()
            {
                var start = at;
                while (at < text.Length && "+-.0123456789eE".Contains(text[at])) at++;
                var (digits, culture) = (text[start..at], CultureInfo.InvariantCulture);
                if (long.TryParse(digits, NumberStyles.AllowLeadingSign, culture, out var whole)) return whole;
                return double.TryParse(digits, NumberStyles.Float, culture, out var number) ? number : throw Fault();
            }

            string RestOfString()
            {
                var read = new StringBuilder();
                for (var each = Next(); each != '"'; each = Next()) read.Append(each == '\\' ? Escaped() : each);
                return read.ToString();
            }

            char Escaped() => Next() switch
            {
                'b' => '\b',
                'f' => '\f',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => (char)Convert.ToInt32(new string(new[] { Next(), Next(), Next(), Next() }), 16),
                var itself => itself,
            };

            char Next() => at < text.Length ? text[at++] : throw Fault();

            bool Take(string word)
            {
                SkipSpace();
                if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
                at += word.Length;
                return true;
            }

            void SkipSpace()
            {
                while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
            }

            FormatException Fault() => new FormatException($"This is not JSON, from character {at} on.");
        }
    }
}
