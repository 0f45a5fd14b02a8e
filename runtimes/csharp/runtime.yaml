title: C#
aliases: [cs, c-sharp, dotnet]
extensions: [.cs]
fence: csharp
comment: //
default: true
position: 3
prompt_note: It runs on C# 12 and .NET 8, with the standard library only.
library_note: It runs on C# 12 and .NET 8.
flush_note: Call `Console.Out.Flush()`, or `Flush()` on the writer that you print to.

packages: [dotnet-sdk=8, openssl=3] # the compiler hashes with OpenSSL
environment:
  PATH: /opt/toolchain/lib/dotnet:/bin
  LD_LIBRARY_PATH: /opt/toolchain/lib
  DOTNET_GCHeapHardLimit: "{heap_bytes_hex}"
  DOTNET_gcConcurrent: "0"
  DOTNET_gcServer: "0"
  DOTNET_PROCESSOR_COUNT: "2" # the same threads on every host
  DOTNET_EnableDiagnostics: "0"
  DOTNET_EnableWriteXorExecute: "0" # it needs a shared memory file, and slows the start
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"
  DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0"
setup: [sh, /opt/support/setup.sh]
speed_files: [Resident.cs, Test.cs, Admission.cs, dotnet.rules]

source: Main.cs
compile:
  command: [dotnet, /opt/prepared/Build.dll]
  resident: [dotnet, /opt/prepared/Build.dll, serve]
  same_refusals: true
run:
  command: [dotnet, exec, --runtimeconfig, /opt/support/runtimeconfig.json, Main.dll]
  resident: [dotnet, /opt/prepared/Resident.dll]
  # These show what earlier tests did to the process: identity hash codes, threads' numbers, frames and memory.
  cold_if: '\b(?:GetHashCode|Hashtable|ConcurrentDictionary|Immutable\w+|CurrentManagedThreadId|StackTrace|OutOfMemoryException|(?:Try)?EnsureSufficientExecutionStack)\b'
  resident_warm_up_seconds: 0.75
  resident_needs: resident.notes
  resident_per_program: true
  stack_mb: 512
allowance: {seconds: 0.5, memory_mb: 96, memory_factor: 1.25}
out_of_memory: 'OutOfMemoryException|^Out of memory'

defines_function: '[\w>\]?](?<!\breturn)(?<!\bnew)(?<!=>)\s+{function}\s*\([^()]*\)\s*(?:\{|=>)'
reads_input: '\bRead(?:Line|ToEnd)\b|\bConsole\s*\.\s*(?:In|Read)\b|\bOpenStandardInput\b'

imports:
  pattern: '(?m)(?:^|;)[ \t]*(?:global )?using[ \t]+(?:([\w.]+)|static[ \t]+([\w.]+)\.\w+)[ \t]*(?=;)'
  own: '\bnamespace\s+([\w.]+)'
  probe: "using {name}; return 0;"
