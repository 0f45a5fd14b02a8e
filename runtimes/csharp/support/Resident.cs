// Runs the tests of one program in this process, one for each line of input. Each gets a new copy of the assembly,
// new streams and new threads. Admission has seen to it that the program uses nothing else that lasts.
// This code is compiled anew at every start, so it keeps to what the runtime has precompiled.
using System;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;

namespace MultiLcb;

public static class Resident
{
    public const string Notes = "/box/resident.notes", KeepsAssembly = "keeps-assembly";
    const int ReadAndWrite = 2, TestsACollection = 64;
    const long MostLeftBytes = 192 << 20;

    static readonly string[] Streams = ["/io/stdin", "/io/stdout", "/io/stderr"];

    /// <summary>The judge does without a resident process that ends.</summary>
    static void Main()
    {
        int requests = dup(0), replies = dup(1);
        string[] notes = File.ReadAllText(Notes).Split(' ');
        byte[] image = File.ReadAllBytes(notes[0]), line = new byte[64];
        FieldInfo[] console = typeof(Console).GetFields(BindingFlags.Static | BindingFlags.NonPublic);
        MethodInfo entry = null;
        write(replies, "0\n", 2);
        for (int served = 1; read(requests, line, line.Length) > 0 && !Bloated(); served++)
        {
            // A loaded copy is never freed, but one that could be would miss the tiers of a plain run's JIT.
            if (entry == null || notes[1] != KeepsAssembly) entry = Assembly.Load(image).EntryPoint;
            OpenStreams();
            // Console makes its readers and writers when they are first used.
            foreach (FieldInfo field in console)
                if (!field.IsInitOnly && !field.IsLiteral) field.SetValue(null, null);
            CultureInfo.DefaultThreadCurrentCulture = CultureInfo.DefaultThreadCurrentUICulture = null;
            if (served % TestsACollection == 0) GC.Collect(); // closes the descriptors of earlier tests
            write(replies, Test.Passes(entry) ? "0\n" : "1\n", 2);
        }
    }

    /// <summary>The static fields of earlier tests stay in memory.</summary>
    static bool Bloated() => GC.GetTotalMemory(forceFullCollection: false) > MostLeftBytes
        && Environment.WorkingSet > MostLeftBytes && GC.GetTotalMemory(forceFullCollection: true) > MostLeftBytes;

    static void OpenStreams()
    {
        for (int stream = 0; stream < Streams.Length; stream++)
        {
            ftruncate(stream, 0); // the last test may still hold its file open
            int file = open(Streams[stream], ReadAndWrite);
            if (dup2(file, stream) < 0) Environment.Exit(1);
            close(file);
        }
    }

    [DllImport("libc.so.6")] static extern int open(string path, int flags);
    [DllImport("libc.so.6")] static extern int close(int file);
    [DllImport("libc.so.6")] static extern int dup(int file);
    [DllImport("libc.so.6")] static extern int dup2(int file, int number);
    [DllImport("libc.so.6")] static extern nint read(int file, byte[] bytes, nint count);
    [DllImport("libc.so.6")] static extern nint write(int file, string text, nint count);
    [DllImport("libc.so.6")] internal static extern long lseek(int file, long offset, int origin);
    [DllImport("libc.so.6")] internal static extern int ftruncate(int file, long length);
}
