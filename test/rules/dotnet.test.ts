import { json } from "../support/memory-host.ts";
import { describeRules, over } from "../support/scenarios.ts";

const ROOT = "/usr/lib/dotnet";
const sdk = (version) => ({ [`${ROOT}/sdk/${version}/dotnet.dll`]: "" });
const noSdk = { [`${ROOT}/sdk/8.0.403/dotnet.dll`]: null };
const pin = (settings) => ({ "global.json": json({ sdk: settings }) });
const project = (properties, items = "", kind = "Microsoft.NET.Sdk") => {
  const lines = Object.entries(properties).map(([name, value]) => `<${name}>${value}</${name}>`);
  return `<Project Sdk="${kind}"><PropertyGroup>${lines.join("\n")}</PropertyGroup>${items}</Project>`;
};
const app = (...parts) => ({ "App.csproj": project(...parts) });
const solution = (path) => ({
  "App.csproj": null,
  "All.sln": `\r\nProject("{1}") = "Core", "${path}", "{2}"\r\nEndProject\r\n`,
});
const sources = (entries, rest = "") =>
  `<configuration><packageSources>${entries}</packageSources>${rest}</configuration>`;
const feed = '<add key="local" value=".\\feed"/>';
const withPackage = app({ TargetFramework: "net8.0" }, '<ItemGroup><PackageReference Include="A"/></ItemGroup>');
const privateFeed = {
  ...withPackage,
  "nuget.config": sources(
    '<add key="feed" value="https://example.test/index.json"/>',
    '<packageSourceCredentials><feed><add key="ClearTextPassword" value="%FEED_KEY%"/></feed></packageSourceCredentials>',
  ),
};
const loadsIcu = { [`${ROOT}/shared/Microsoft.NETCore.App/8.0.10/libSystem.Globalization.Native.so`]: "" };
const aspire = app(
  { TargetFramework: "net8.0" },
  '<ItemGroup><PackageReference Include="Aspire.Hosting.Redis"/></ItemGroup>',
);
const mobile = app({ OutputType: "Exe", TargetFramework: "net8.0-android" });
const xmlSolution = {
  "App.csproj": null,
  "All.slnx": '<Solution><Project Path="core/Core.csproj"/></Solution>',
  "core/Core.csproj": project({ TargetFramework: "net8.0" }),
};
const mismatch = ["BLOCKED dotnet/version-mismatch"];

const base = {
  files: {
    "/usr/bin/dotnet": { link: `${ROOT}/dotnet` },
    [`${ROOT}/dotnet`]: { prints: "" },
    [`${ROOT}/shared/Microsoft.NETCore.App/8.0.10/`]: "",
    ...sdk("8.0.403"),
    ...app({ OutputType: "Exe", TargetFramework: "net8.0" }),
  },
};

describeRules(
  "dotnet",
  over(base, [
    { name: "an SDK that fits is silent", declares: ["dotnet net8.0 App.csproj"] },
    {
      name: "another feature band",
      files: pin({ version: "8.0.100" }),
      raises: mismatch,
      mentions: ["global.json", "8.0.403"],
    },
    {
      name: "comments and rollForward",
      files: { "global.json": '{ // any\n"sdk": {"version": "8.0.100", "rollForward": "latestFeature"}}' },
    },
    { name: "the pinned SDK need not be the newest", files: { ...sdk("9.0.100"), ...pin({ version: "8.0.400" }) } },
    {
      name: "an SDK's leftover folder does not count",
      files: { [`${ROOT}/sdk/8.0.100/`]: "", ...pin({ version: "8.0.100" }) },
      raises: mismatch,
    },
    {
      name: "a launcher is asked for its SDKs",
      files: {
        "/usr/bin/dotnet": { prints: "8.0.100 [/snap/sdk]\n9.0.100 [/snap/sdk]" },
        ...pin({ version: "8.0.100" }),
      },
    },
    {
      name: "a stray pin above the project",
      files: { "/code/global.json": json({ sdk: { version: "8.0.100" } }), ".git/": "" },
      raises: mismatch,
    },
    {
      name: "a pin that is too old for the target",
      files: { ...sdk("6.0.100"), ...pin({ version: "6.0.100" }) },
      raises: ["BLOCKED project/conflicting-requirements"],
    },
    { name: "a partial version", files: pin({ version: "6.0" }), raises: ["WARN dotnet/pin-ignored"] },
    { name: "a damaged global.json", files: { "global.json": '{"sdk":' }, raises: ["BLOCKED project/unreadable"] },
    { name: "another tool's global.json", files: { "App.csproj": null, "/usr/bin/dotnet": null, "global.json": "{}" } },
    { name: "only a runtime", files: noSdk, raises: ["BLOCKED dotnet/sdk-missing"] },
    {
      name: "only prereleases, where they are ruled out",
      files: { ...noSdk, ...sdk("9.0.100-rc.1"), ...pin({ allowPrerelease: false }) },
      raises: ["BLOCKED dotnet/sdk-missing"],
    },
    {
      name: "no dotnet",
      files: { "/usr/bin/dotnet": null, "/usr/lib/libicuuc.so.76": "" },
      raises: ["BLOCKED tool/missing"],
    },
    {
      name: "no dotnet, and no ICU for it to load",
      files: { "/usr/bin/dotnet": null },
      raises: ["BLOCKED tool/missing", "WARN system/library-missing"],
    },
    {
      name: "a target that is too new",
      files: app({ OutputType: "Exe", TargetFrameworks: "net48;net10.0" }),
      raises: mismatch,
    },
    {
      name: "a target from Directory.Build.props, through a solution",
      files: {
        ...solution("src\\Core\\Core.csproj"),
        "src/Core/Core.csproj": project({ TargetFramework: "$(Common)" }),
        "Directory.Build.props": project({ Common: "net9.0" }),
      },
      cwd: "src/Core",
      raises: mismatch,
    },
    {
      name: "a target under a condition binds nothing",
      files: app(
        {},
        "<PropertyGroup Condition=\"'$(Next)'=='1'\"><TargetFramework>net10.0</TargetFramework></PropertyGroup>",
      ),
    },
    { name: "a C# that is too new", files: app({ TargetFramework: "net8.0", LangVersion: 13 }), raises: mismatch },
    { name: "a library needs no runtime", files: app({ TargetFramework: "net6.0", LangVersion: "latest" }) },
    {
      name: "a program does",
      files: app({ OutputType: "Exe", TargetFramework: "net6.0" }),
      raises: ["WARN dotnet/runtime-missing"],
    },
    {
      name: "unless it rolls forward",
      files: app({ OutputType: "Exe", TargetFramework: "net6.0", RollForward: "Major" }),
    },
    {
      name: "a web program needs ASP.NET Core",
      files: { ...app({ TargetFramework: "net8.0" }, "", "Microsoft.NET.Sdk.Web"), [`${ROOT}/host/fxr/8.0.10/`]: "" },
      raises: ["WARN dotnet/runtime-missing"],
      mentions: ["ASP.NET Core"],
    },
    {
      name: "WPF away from Windows",
      files: app({ TargetFramework: "net8.0-windows", UseWPF: true }),
      raises: ["BLOCKED dotnet/windows-only"],
    },
    ...[
      ["leaves out", "Windows", []],
      ["builds", "Posix", ["BLOCKED dotnet/windows-only"]],
    ].map(([does, platform, raises]) => ({
      name: `WPF in a project that the solution's first configuration ${does}`,
      files: {
        "All.sln": `Project("{1}") = "Tray", "Tray\\Tray.csproj", "{2}"
          {2}.Debug|Posix.ActiveCfg = Debug|Any CPU
          {2}.Debug|Windows.ActiveCfg = Debug|Any CPU
          {2}.Debug|${platform}.Build.0 = Debug|Any CPU`,
        "Tray/Tray.csproj": project({ TargetFramework: "net8.0-windows", UseWPF: true }),
      },
      raises,
    })),
    { name: "a Windows target with no desktop builds anywhere", files: app({ TargetFramework: "net8.0-windows" }) },
    {
      name: "a stale MSBuildSDKsPath",
      env: { MSBuildSDKsPath: "/gone" },
      raises: ["BLOCKED dotnet/stale-variable"],
      fix: "unset MSBuildSDKsPath",
    },
    { name: "a stale DOTNET_ROOT", env: { DOTNET_ROOT: "/gone" }, raises: ["WARN dotnet/stale-variable"] },
    { name: "a DOTNET_ROOT that is right", env: { DOTNET_ROOT: ROOT } },
    {
      name: "a local source that is gone",
      files: { ...withPackage, "nuget.config": sources(feed) },
      raises: ["BLOCKED dotnet/package-source-missing"],
    },
    { name: "a local source that is there", files: { ...withPackage, "nuget.config": sources(feed), "feed/": "" } },
    {
      name: "the project clears the user's sources",
      files: { ...withPackage, "~/.nuget/NuGet/NuGet.Config": sources(feed), "NuGet.Config": sources("<clear/>") },
    },
    {
      name: "a disabled source",
      files: {
        ...withPackage,
        "nuget.config": sources(
          feed,
          '<disabledPackageSources><add key="local" value="true"/></disabledPackageSources>',
        ),
      },
    },
    {
      name: "a listed project that is gone",
      files: {
        ...sdk("9.0.200"),
        "App.csproj": null,
        "All.slnx": '<Solution><Folder><Project Path="src/Core.csproj"/></Folder></Solution>',
      },
      raises: ["BLOCKED dotnet/project-missing"],
    },
    { name: "an XML solution needs 9.0.200", files: xmlSolution, raises: mismatch, mentions: ["All.slnx", "9.0.200"] },
    { name: "an old SDK takes the .sln beside it", files: { ...xmlSolution, ...solution("core/Core.csproj") } },
    {
      name: "a mobile app without its workload",
      files: mobile,
      raises: ["BLOCKED dotnet/workload-missing"],
      fix: "dotnet workload restore App.csproj",
    },
    {
      name: "a workload in the user's folder",
      files: { ...mobile, "~/.dotnet/packs/Microsoft.Android.Sdk.Linux/": "" },
    },
    {
      name: "a server builds without its mobile client",
      files: { ...mobile, "Api.csproj": project({ TargetFramework: "net8.0" }, "", "Microsoft.NET.Sdk.Web") },
      raises: ["WARN dotnet/workload-missing"],
    },
    { name: "a C++ solution needs no dotnet", files: { ...solution("core.vcxproj"), "/usr/bin/dotnet": null } },
    {
      name: "a trailing comma in global.json",
      files: { "global.json": '{ "sdk": { "version": "8.0.403", } }' },
      raises: ["BLOCKED project/unreadable"],
      mentions: ["trailing comma"],
    },
    {
      name: "sdk.paths that leads to no SDK",
      files: { ...sdk("10.0.100"), ...pin({ paths: [".dotnet"] }) },
      raises: ["BLOCKED dotnet/sdk-missing"],
      mentions: ["sdk.paths"],
    },
    {
      name: "sdk.paths with the machine's SDKs",
      files: { ...sdk("10.0.100"), ...pin({ paths: [".dotnet", "$host$"] }) },
    },
    { name: "sdk.paths under a dotnet that does not read it", files: pin({ paths: [".dotnet"] }) },
    {
      name: "a feed's password from a variable that is not set",
      files: privateFeed,
      raises: ["WARN dotnet/credentials-missing"],
      mentions: ["FEED_KEY"],
    },
    { name: "a feed's password that is set", files: privateFeed, env: { FEED_KEY: "plum-42" }, never: ["plum-42"] },
    {
      name: "Aspire starts its Redis in a container",
      files: aspire,
      raises: ["WARN tool/missing"],
      mentions: ["docker"],
    },
    { name: "Podman will do for that", files: aspire, tools: { podman: "podman version 5.2.0" } },
    { name: "no ICU", files: loadsIcu, raises: ["BLOCKED system/library-missing"], mentions: ["icu"] },
    { name: "any ICU will do", files: { ...loadsIcu, "/usr/lib/libicuuc.so.76": "" } },
    { name: "no ICU, and none wanted", files: loadsIcu, env: { DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" } },
  ]),
);
