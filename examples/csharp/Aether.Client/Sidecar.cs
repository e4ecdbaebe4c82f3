#nullable enable
using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace Aether
{
    /// <summary>`aether serve`, run beside the game. It ends when it is disposed, or when the game does.</summary>
    public sealed class Sidecar : IDisposable
    {
        static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

        readonly Process process;

        public Connection Connection { get; }

        Sidecar(Process process, Connection connection) => (this.process, Connection) = (process, connection);

        /// <param name="save">The file that the worlds are kept in.</param>
        /// <param name="command">What runs Aether, such as { "aether" } or { "python", "-m", "aether" }.</param>
        /// <param name="scenarios">Files that worlds can be made from.</param>
        public static async Task<Sidecar> StartAsync(string save, string[] command, params string[] scenarios)
        {
            var start = new ProcessStartInfo(command[0])
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardInput = true, // or it would share the game's
                RedirectStandardOutput = true,
            };
            var serve = new[] { "serve", "--port", "0", "--exit-with-parent", "--save", save };
            foreach (var each in command.Skip(1).Concat(serve).Concat(scenarios)) start.ArgumentList.Add(each);
            // Without one, any program on this machine could use the server.
            var token = start.Environment["AETHER_TOKEN"] = Guid.NewGuid().ToString();

            var process = Start(start);
            var firstLine = process.StandardOutput.ReadLineAsync();
            await Task.WhenAny(firstLine, Task.Delay(Patience)).ConfigureAwait(false);
            if (!firstLine.IsCompletedSuccessfully || firstLine.Result?.StartsWith('{') != true)
            {
                Stop(process);
                throw new IOException("Aether's server did not start. It says why on standard error.");
            }
            var ready = (JsonObject)Json.Read(firstLine.Result)!;
            return new Sidecar(process, new Connection(new Uri(ready.Text("url")), token));
        }

        /// <summary>Whatever has been answered is in the save already.</summary>
        public void Dispose()
        {
            Connection.Dispose();
            Stop(process);
        }

        static Process Start(ProcessStartInfo start)
        {
            try
            {
                return Process.Start(start);
            }
            catch (Win32Exception error)
            {
                throw new IOException($"Cannot run '{start.FileName}'. Is Aether installed, with its server?", error);
            }
        }

        static void Stop(Process process)
        {
            if (!process.HasExited) process.Kill();
            process.WaitForExit();
            process.Dispose();
        }
    }
}
