import java.util.Scanner;

/** A new Scanner for each line loses whatever is sent ahead. */
public class Takeaway {
    static String ask(String prompt) {
        System.out.println(prompt);
        return new Scanner(System.in).nextLine();
    }

    public static void main(String[] arguments) {
        int coins = Integer.parseInt(ask("Number of marbles?"));
        int most = Integer.parseInt(ask("Most per turn?"));
        boolean isHuman = ask("Would you like to start?").equals("y");
        while (coins > 0) {
            int take = Math.max(1, coins % (most + 1));
            if (isHuman) {
                do {
                    take = Integer.parseInt(ask(coins + " marbles. Your move?"));
                } while (take < 1 || take > Math.min(coins, most));
            } else {
                System.out.println("Computer chose to take: " + take);
            }
            coins -= take;
            isHuman = !isHuman;
        }
        System.out.println("Winner: " + (isHuman ? "computer" : "human"));
        ask("Another game?");
    }
}
