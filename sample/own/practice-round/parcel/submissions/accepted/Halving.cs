using System;

class Halving {
    static void Main() {
        int low = 1, high = int.Parse(Console.ReadLine());
        while (low < high) {
            int middle = (low + high) / 2;
            Console.WriteLine($"? {middle}");
            Console.Out.Flush();
            if (Console.ReadLine() == "heavier") low = middle + 1;
            else high = middle;
        }
        Console.WriteLine($"! {low}");
    }
}
