import java.util.Scanner;

public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            int longest = 0, rise = 0, before = 0;
            for (int count = in.nextInt(); count > 0; count--) {
                int now = in.nextInt();
                rise = now > before ? rise + 1 : 1;
                longest = Math.max(longest, rise);
                before = now;
            }
            System.out.println(longest);
        }
    }
}
