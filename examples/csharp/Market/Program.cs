// Usage: Market [COMMAND...], where the command runs Aether. By default it is `aether`.

using Aether;
using Market;

var folder = Directory.CreateTempSubdirectory("market");
try
{
    var command = args.Length > 0 ? args : ["aether"];
    using var sidecar = await Sidecar.StartAsync(Path.Combine(folder.FullName, "minds.db"), command);
    await using var game = new Game(await HostedWorld.CreateAsync(sidecar.Connection));
    await game.Begin();
    while (Ask() is { } line and not "quit")
        await game.Play(line.Split(' ', StringSplitOptions.RemoveEmptyEntries));
    return 0;
}
catch (Exception error) when (error is IOException or HttpRequestException or AetherException)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
finally
{
    folder.Delete(recursive: true);
}

static string? Ask()
{
    Console.Write("\n> ");
    var line = Console.ReadLine();
    if (Console.IsInputRedirected) Console.WriteLine(line);
    return line?.Trim().ToLowerInvariant();
}
