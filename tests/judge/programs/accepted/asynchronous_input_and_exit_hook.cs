string line = await new StreamReader(Console.OpenStandardInput()).ReadLineAsync();
AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.WriteLine(line.Split().Sum(long.Parse));
