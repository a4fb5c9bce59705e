// A console game with a method of every shape.
package school;

import java.util.*;

public class Game {
    static Scanner keyboard = new Scanner(System.in);

    public static void main(String[] arguments) {
        System.out.println(keyboard.nextInt());
    }

    private static long take(int most, long coins) throws InterruptedException {
        System.out.print("Thinking: 1 2 ".repeat(500));
        Thread.sleep(5000);
        return Math.max(1, coins % (most + 1));
    }

    static int asks(int coins, int most) {
        return keyboard.nextInt();
    }

    static int crashes(int coins, int most) {
        return coins / (most - most);
    }
}

class Computer {
    Computer(String name) {}

    private int[] pair(List<Integer> heaps) {
        int total = heaps.stream().reduce(0, (one, other) -> one ^ other);
        for (int at = 0; at < heaps.size(); at++) {
            int size = heaps.get(at);
            if ((size ^ total) < size) return new int[] {at, size - (size ^ total)};
        }
        return new int[] {heaps.indexOf(Collections.max(heaps)), 1};
    }

    void in_place(int[] heaps) {
        List<Integer> list = new ArrayList<>();
        for (int size : heaps) list.add(size);
        int[] move = pair(list);
        heaps[move[0]] -= move[1];
    }
}
