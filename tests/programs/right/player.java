// Plays Nim perfectly, with a package, a class not named after the file, and a Scanner a line.
package homework.three;

import java.util.Arrays;
import java.util.Scanner;

public class NimGame {
    public static void main(String[] args) {
        while (true) {
            String[] words = new Scanner(System.in).nextLine().split(" ");
            int[] heaps = Arrays.stream(words).mapToInt(Integer::parseInt).toArray();
            int total = 0, from = 0, take = 1;
            for (int heap : heaps) total ^= heap;
            for (int i = 0; i < heaps.length; i++) {
                if (total == 0 && heaps[i] > 0) from = i;
                if ((heaps[i] ^ total) < heaps[i]) {
                    from = i;
                    take = heaps[i] - (heaps[i] ^ total);
                }
            }
            System.out.println((from + 1) + " " + take);
        }
    }
}
