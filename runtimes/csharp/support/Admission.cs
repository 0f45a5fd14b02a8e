// Decides whether a compiled program may run in a Resident, by the rules in /opt/support/dotnet.rules.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using MultiLcb;

static class Admission
{
    const string WithStandIns = "/box/Main.resident.dll";

    // A type in the source hides the library's.
    const string StandIns = """
        namespace System { class Environment : MultiLcb.TestEnvironment { } }
        namespace System.Threading
        {
            sealed class Thread : MultiLcb.TestThread
            {
                public Thread(ThreadStart start, int maxStackSize = 0) : base(start, maxStackSize) { }
                public Thread(ParameterizedThreadStart start, int maxStackSize = 0) : base(start, maxStackSize) { }
            }
        }
        """;

    // The ways into reflection that the rules leave open for the driver of a LeetCode-style solution.
    static readonly string[] DriversOwn = ["GetTypeInfo", "GetMethod", "GetTypes", "CreateInstance"];

    static readonly string[] Rules = File.ReadAllLines("/opt/support/dotnet.rules");
    static readonly Regex Allowed = AnyOf("+ "), Refused = AnyOf("- ");
    static readonly MetadataReference ResidentAssembly = MetadataReference.CreateFromFile("/opt/prepared/Resident.dll");

    /// <summary>Leaves the Resident's notes in /box, or returns what stands against that.</summary>
    public static string Examine(CSharpCompilation compilation, SyntaxTree program, string assembly)
    {
        foreach (SyntaxToken token in program.GetRoot().DescendantTokens())
            if (IsRefused(token)) return token.Text;

        var (uses, holdsState) = Read(assembly);
        bool needsStandIns =
            uses.Exists(use => use.StartsWith("System.Threading.Thread::") || use == "System.Environment::Exit");
        if (needsStandIns)
        {
            var again = compilation.AddReferences(ResidentAssembly)
                .AddSyntaxTrees(CSharpSyntaxTree.ParseText(StandIns));
            using (var file = File.Create(assembly = WithStandIns))
                if (!again.Emit(file).Success) return "more of Thread or Environment";
            (uses, holdsState) = Read(assembly);
        }
        if (uses.Find(use => !Allowed.IsMatch(use) || Refused.IsMatch(use)) is string refused) return refused;
        // Code that earlier tests have optimised could fit a thread's stack that it first overflows.
        File.WriteAllText(Resident.Notes, $"{assembly} {(holdsState || needsStandIns ? "" : Resident.KeepsAssembly)}");
        return null;
    }

    static Regex AnyOf(string sign) =>
        new($"^(?:{string.Join('|', Rules.Where(rule => rule.StartsWith(sign)).Select(rule => rule[sign.Length..]))})");

    /// <summary>Pointers and native calls reach anything, and a finaliser could run during a later test.</summary>
    static bool IsRefused(SyntaxToken token) => token.Kind() switch
    {
        SyntaxKind.UnsafeKeyword or SyntaxKind.ExternKeyword => true,
        SyntaxKind.TildeToken => token.Parent is DestructorDeclarationSyntax,
        SyntaxKind.IdentifierToken => Array.IndexOf(DriversOwn, token.ValueText) >= 0
            && token.Parent.FirstAncestorOrSelf<ClassDeclarationSyntax>()?.Identifier.Text != "MultiLcbDriver",
        _ => false,
    };

    /// <summary>The libraries' members that it uses, as TYPE::MEMBER, and whether it has static state.</summary>
    static (List<string>, bool) Read(string assembly)
    {
        using var image = new PEReader(File.OpenRead(assembly));
        MetadataReader metadata = image.GetMetadataReader();
        var uses = new List<string>();
        foreach (var handle in metadata.MemberReferences)
        {
            MemberReference member = metadata.GetMemberReference(handle);
            if (LibraryType(metadata, member.Parent) is string type)
                uses.Add($"{type}::{metadata.GetString(member.Name)}");
        }
        bool holdsState = false;
        foreach (var handle in metadata.TypeDefinitions)
            holdsState |= HoldsState(metadata, metadata.GetTypeDefinition(handle));
        return (uses, holdsState);
    }

    /// <summary>Null for the program's own types and for arrays. A nested type goes by the outermost's name.</summary>
    static string LibraryType(MetadataReader metadata, EntityHandle handle)
    {
        if (handle.Kind == HandleKind.TypeSpecification)
        {
            TypeSpecification specification = metadata.GetTypeSpecification((TypeSpecificationHandle)handle);
            BlobReader signature = metadata.GetBlobReader(specification.Signature);
            if (signature.ReadSignatureTypeCode() != SignatureTypeCode.GenericTypeInstance) return null;
            signature.ReadSignatureTypeCode(); // class or struct
            return LibraryType(metadata, signature.ReadTypeHandle());
        }
        if (handle.Kind != HandleKind.TypeReference) return null;
        TypeReference type = metadata.GetTypeReference((TypeReferenceHandle)handle);
        return LibraryType(metadata, type.ResolutionScope)
            ?? $"{metadata.GetString(type.Namespace)}.{metadata.GetString(type.Name).Split('`')[0]}";
    }

    static bool HoldsState(MetadataReader metadata, TypeDefinition type)
    {
        string name = metadata.GetString(type.Name);
        if (name.StartsWith("<>") || name == "<PrivateImplementationDetails>") return false; // lambdas and constant data
        foreach (var field in type.GetFields())
        {
            FieldAttributes attributes = metadata.GetFieldDefinition(field).Attributes;
            if (attributes.HasFlag(FieldAttributes.Static) && !attributes.HasFlag(FieldAttributes.Literal))
                return true;
        }
        foreach (var method in type.GetMethods())
            if (metadata.GetString(metadata.GetMethodDefinition(method).Name) == ".cctor") return true;
        return false;
    }
}
