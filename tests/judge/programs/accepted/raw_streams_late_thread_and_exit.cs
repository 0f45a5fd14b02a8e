class Program
{
    static readonly StreamReader Input = new(Console.OpenStandardInput());

    static void Main() => new Thread(Solve, 1 << 28).Start();

    static void Solve()
    {
        Thread.Sleep(50); // Main has ended by now
        Console.SetOut(new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = false });
        Console.Write(Input.ReadToEnd().Trim().Split().Sum(long.Parse) + Environment.NewLine);
        Console.Out.Flush();
        try
        {
            Environment.Exit(0);
        }
        catch
        {
            Console.WriteLine("after the exit");
            Console.Out.Flush();
        }
    }
}
