/** Asks for Full GCs of a constant heap and allocates nothing else, so no size of a space matters. */
public final class Compact {
    static Object[] chain;

    public static void main(String[] arguments) {
        for (int i = 0; i < 150000; i++)
            chain = new Object[] { chain };
        for (int i = 0; i < 40; i++)
            System.gc();
    }
}
