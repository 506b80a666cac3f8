import java.time.Instant;
import java.util.Random;

/**
 * Stops its own JVM in a known way, and prints the middle of the stop and its length in ms.
 *
 * collection MILLIONS: a Full GC of that many objects, linked in random order.
 * safepoint SECONDS: a collection that waits for a compiled loop without safepoint polls.
 * churn SECONDS MB: no long stop; allocates that many MB a second.
 */
public class Incident {
	static final class Node {
		Node next;
	}

	static volatile Object sink;
	static volatile long sum;

	static long spin(int rounds) {
		long value = sum;
		for (int i = 0; i < rounds; i++)
			value = value / 3 * 7 % 1000003 + i;
		return value;
	}

	static void churn(double seconds, int megabytesPerSecond) throws InterruptedException {
		long start = System.nanoTime();
		for (long done = 0; System.nanoTime() - start < seconds * 1e9; Thread.sleep(10))
			for (; done < (System.nanoTime() - start) / 1e9 * megabytesPerSecond * 64; done++)
				sink = new byte[16384];
	}

	static void collect() {
		long start = System.currentTimeMillis();
		System.gc();
		long length = System.currentTimeMillis() - start;
		System.out.println(Instant.ofEpochMilli(start + length / 2) + " " + length);
	}

	static void longCollection(int count) {
		Node[] nodes = new Node[count];
		Random random = new Random(1);
		for (int i = 0; i < count; i++)
			nodes[i] = new Node();
		for (int i = 0; i < count; i++) {
			int other = random.nextInt(i + 1);
			nodes[i].next = i == 0 ? nodes[0] : nodes[other == i ? 0 : other].next;
			nodes[other == i ? 0 : other].next = nodes[i];
		}
		sink = nodes[0];
		nodes = null;
		collect();
	}

	static void longSafepoint(double seconds) throws InterruptedException {
		for (int i = 0; i < 20000; i++)
			sum = spin(1000);
		Thread.sleep(1000);
		long start = System.nanoTime();
		sum = spin(10000000);
		int rounds = (int) Math.min(2e9, seconds * 1e16 / (System.nanoTime() - start));
		new Thread(() -> sum = spin(rounds)).start();
		Thread.sleep(20);
		collect();
	}

	public static void main(String[] words) throws InterruptedException {
		int amount = Integer.parseInt(words[1]);
		if (words[0].equals("churn")) {
			churn(amount, Integer.parseInt(words[2]));
			return;
		}
		churn(2, 100);
		if (words[0].equals("collection"))
			longCollection(amount * 1000000);
		else
			longSafepoint(amount);
		churn(2, 100);
	}
}
