# Installs and precompiles libraries in a depot of their own, whose default environment every program loads from.
const DEPOT = "/opt/libraries/pkg"
popfirst!(DEPOT_PATH) # the scratch depot, which Pkg would write to
# A package's cache holds only with the very caches that it was compiled against.
run(`cp -a /opt/prepared/compiled $DEPOT/`)

import Pkg, TOML

function copy_local(name, path)
    isdir(path) || error("a local Julia package is a folder, and $name is a file")
    return cp(path, joinpath(mkpath(joinpath(DEPOT, "dev")), name))
end

function from_registry(name, version)
    isempty(version) && return Pkg.PackageSpec(; name)
    return Pkg.PackageSpec(; name, version = String(lstrip(version, ['@', '='])))
end

dependencies(folder) = keys(get(TOML.parsefile(Base.env_project_file(folder)), "deps", Dict()))

function install(libraries)
    folders = [copy_local(name, path) for (name, _, path) in libraries if !isempty(path)]
    named = [from_registry(name, version) for (name, version, path) in libraries if isempty(path)]
    at_hand = [readdir(Sys.STDLIB); basename.(folders)]
    if isempty(named) && all(folder -> dependencies(folder) ⊆ at_hand, folders)
        # Pkg would fetch its registry even where nothing comes from it.
        empty!(Pkg.Registry.DEFAULT_REGISTRIES)
        Pkg.offline(true)
    end
    Pkg.activate("v$(VERSION.major).$(VERSION.minor)"; shared = true)
    isempty(folders) || Pkg.develop([Pkg.PackageSpec(; path) for path in folders])
    isempty(named) || Pkg.add(named)
    Pkg.precompile(; strict = true)
    open(joinpath(DEPOT, "versions.txt"), "w") do file
        for package in values(Pkg.dependencies())
            startswith(package.source, DEPOT) && println(file, package.name, " ", something(package.version, 0))
        end
    end
    for leftover in ("registries", "clones", "logs", "servers")
        rm(joinpath(DEPOT, leftover); force = true, recursive = true)
    end
end

try
    install(collect(Iterators.partition(ARGS, 3)))
catch problem
    showerror(stderr, problem) # without the backtrace, which would push the cause out of the message
    exit(1)
end
