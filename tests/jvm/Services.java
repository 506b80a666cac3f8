import java.util.Random;

/**
 * Two seeded, unpaced services whose objects live for a spread of times.
 * Usage: java Services sessions TOTAL_MB LIVE_MB MEDIAN_LIFE_MB
 *        java Services orders   TOTAL_MB LIVE_MB IN_FLIGHT_MB
 * Lifetimes count in bytes allocated, so a run repeats on any machine. Java 7 source level.
 */
public final class Services {
    static final int KB = 1024, ARRAY_HEADER = 16;
    static final Random random = new Random(7);

    // Static, so that the JIT compiler cannot shorten their lives.
    static Object[] catalogue, pending;
    static byte[] scratch;

    static final class Entry {
        final Object next;
        final byte[] payload = new byte[KB / 4 - 40];

        Entry(Object next) { this.next = next; }
    }

    public static void main(String[] args) {
        long totalKb = Long.parseLong(args[1]) * KB;
        int liveKb = Integer.parseInt(args[2]) * KB, scaleKb = Integer.parseInt(args[3]) * KB;
        catalogue = new byte[liveKb][KB - ARRAY_HEADER];
        if (args[0].equals("sessions")) sessions(totalKb, scaleKb);
        else if (args[0].equals("orders")) orders(totalKb, scaleKb);
        else throw new IllegalArgumentException("unknown service: " + args[0]);
    }

    /** One request in eight opens a session of small objects, with a log-normal lifetime. */
    static void sessions(long totalKb, int medianKb) {
        final int kbPerSlot = 64;
        pending = new Object[8192];
        for (long kb = 0; kb < totalKb; kb++) {
            long now = kb / kbPerSlot;
            pending[(int) (now % pending.length)] = null;
            if (random.nextInt(8) != 0) {
                scratch = new byte[KB - ARRAY_HEADER];
                continue;
            }
            double life = medianKb * Math.exp(1.2 * random.nextGaussian()) / kbPerSlot;
            int slot = (int) ((now + 1 + (long) Math.min(life, pending.length - 2)) % pending.length);
            Object session = new Entry(new Entry(new Entry(new Entry(null))));
            pending[slot] = new Object[] {pending[slot], session};
        }
    }

    /** Orders of 4 KB wait in a queue whose length swings by a fifth either way with each burst. */
    static void orders(long totalKb, int inFlightKb) {
        final int orderKb = 4, ordersPerBurst = 75000;
        int usual = inFlightKb / orderKb, limit = usual;
        pending = new Object[2 * usual];
        for (long head = 0, tail = 0; head < totalKb / orderKb; head++) {
            if (head % ordersPerBurst == 0) limit = (int) (usual * (0.8 + 0.4 * random.nextDouble()));
            pending[(int) (head % pending.length)] = new byte[orderKb * KB - ARRAY_HEADER];
            while (head - tail >= limit) pending[(int) (tail++ % pending.length)] = null;
        }
    }
}
