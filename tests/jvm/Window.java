/**
 * Keeps the last 4 MB of its small objects. A young generation of that size copies every one, which
 * takes several times as long as making them.
 */
public final class Window {
    static final Object[][] chains = new Object[170][];

    public static void main(String[] arguments) {
        for (int i = 0; i < 30000; i++)
            chains[i % chains.length] = chain();
    }

    static Object[] chain() {
        Object[] chain = null;
        for (int i = 0; i < 1000; i++)
            chain = new Object[] { chain };
        return chain;
    }
}
