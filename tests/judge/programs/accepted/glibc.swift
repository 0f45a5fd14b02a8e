#if os(Linux)
import Glibc
#else
import Darwin
#endif

var byte = getchar()

func readInt() -> Int {
    var value = 0
    while isspace(byte) != 0 { byte = getchar() }
    while isdigit(byte) != 0 {
        value = value * 10 + Int(byte - 48)
        byte = getchar()
    }
    return value
}

setvbuf(stdout, nil, _IOFBF, 1 << 16)
fputs("\(readInt() + readInt())\n", stdout)
