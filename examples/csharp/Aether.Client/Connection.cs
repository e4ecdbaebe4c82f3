#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Aether
{
    /// <summary>A request that the server turned down.</summary>
    public sealed class AetherException : Exception
    {
        /// <summary>For programs, such as "not_found" or "invalid".</summary>
        public string Code { get; }
        public List<string> Details { get; }
        /// <summary>Whether the same request may succeed later.</summary>
        public bool IsPassing => Code == "unavailable" || Code == "too_many_requests";

        internal AetherException(JsonObject error) : base(error.Text("message"))
        {
            (Code, Details) = (error.Text("code"), error.List<string>("details"));
        }
    }

    /// <summary>Requests to one server. It can reach any route that the other classes leave out.</summary>
    public sealed class Connection : IDisposable
    {
        const int Attempts = 4;
        static readonly TimeSpan Pause = TimeSpan.FromSeconds(1);

        readonly HttpClient http;

        public Connection(Uri url, string? token = null)
        {
            http = new HttpClient(new HttpClientHandler { UseProxy = !url.IsLoopback }) { BaseAddress = url };
            if (token != null)
                http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", token);
        }

        /// <summary>It is tried again if it fails on the way. With `once`, it cannot be done twice.</summary>
        public async Task<JsonObject> SendAsync(
            HttpMethod method, string path, JsonObject? body = null, bool once = false)
        {
            var (json, key) = (body == null ? null : Json.Write(body), Guid.NewGuid().ToString());
            for (var attempt = 1; ; attempt++)
            {
                using var request = new HttpRequestMessage(method, path);
                if (json != null) request.Content = new StringContent(json, Encoding.UTF8, "application/json");
                if (once) request.Headers.Add("Idempotency-Key", key);
                try
                {
                    using var response = await http.SendAsync(request).ConfigureAwait(false);
                    return await ReadAsync(response).ConfigureAwait(false);
                }
                catch (Exception error) when (attempt < Attempts && IsPassing(error))
                {
                    await Task.Delay(Pause).ConfigureAwait(false);
                }
            }
        }

        /// <summary>Server-sent events, until it is cancelled. A stream that breaks is opened again.</summary>
        public async IAsyncEnumerable<(string Name, JsonObject Data)> ListenAsync(
            string path, [EnumeratorCancellation] CancellationToken cancel = default)
        {
            for (var attempt = 1; ; attempt++)
            {
                await using var events = EventsAsync(path, cancel).GetAsyncEnumerator();
                while (true)
                {
                    try
                    {
                        if (!await events.MoveNextAsync().ConfigureAwait(false))
                            throw new IOException("The server ended the stream.");
                    }
                    catch (Exception error)
                        when (cancel.IsCancellationRequested || (attempt < Attempts && IsPassing(error)))
                    {
                        break;
                    }
                    attempt = 0;
                    yield return events.Current;
                }
                await Task.Delay(Pause, cancel).ConfigureAwait(false);
            }
        }

        public void Dispose() => http.Dispose();

        async IAsyncEnumerable<(string, JsonObject)> EventsAsync(
            string path, [EnumeratorCancellation] CancellationToken cancel)
        {
            var headersOnly = HttpCompletionOption.ResponseHeadersRead;
            using var response = await http.GetAsync(path, headersOnly, cancel).ConfigureAwait(false);
            if (!response.IsSuccessStatusCode) await ReadAsync(response).ConfigureAwait(false);
            using var lines = new StreamReader(await response.Content.ReadAsStreamAsync().ConfigureAwait(false));
            using var closing = cancel.Register(response.Dispose); // reading a line takes no token here
            var name = "";
            while (await lines.ReadLineAsync().ConfigureAwait(false) is string line)
            {
                var parts = line.Split(": ", 2);
                if (parts[0] == "event") name = parts[1];
                if (parts[0] != "data") continue;
                var data = (JsonObject)Json.Read(parts[1])!;
                yield return name == "error" ? throw new AetherException(data.Object("error")) : (name, data);
            }
        }

        static async Task<JsonObject> ReadAsync(HttpResponseMessage response)
        {
            // A proxy's failure is not in Aether's shape.
            if (response.Content.Headers.ContentType?.MediaType != "application/json")
                response.EnsureSuccessStatusCode();
            var text = await response.Content.ReadAsStringAsync().ConfigureAwait(false);
            var reply = text == "" ? new JsonObject() : (JsonObject)Json.Read(text)!;
            return response.IsSuccessStatusCode ? reply : throw new AetherException(reply.Object("error"));
        }

        static bool IsPassing(Exception error) =>
            error is HttpRequestException or IOException or AetherException { IsPassing: true };
    }
}
