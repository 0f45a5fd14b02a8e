import java.util.Scanner;

public class Halving {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int low = 1, high = in.nextInt();
        while (low < high) {
            int middle = (low + high) / 2;
            System.out.println("? " + middle);
            System.out.flush();
            if (in.next().equals("heavier")) low = middle + 1;
            else high = middle;
        }
        System.out.println("! " + low);
    }
}
