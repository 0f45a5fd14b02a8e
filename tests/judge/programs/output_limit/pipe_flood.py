# ruff: noqa: PTH123
with open("/dev/stdout", "w") as output:
    while True:
        output.write("3" * 4096)
