/** Stands after a Java program that has probes in it. The file mod.rs says what they do. */
final class GridsolveProbe {
  private static final int MARKS = 4096;
  static final int[] chosen = new int[MARKS];
  private static final long[] entered = new long[MARKS];
  private static final long[] seen = new long[MARKS];
  private static final long[] counts = new long[MARKS];
  private static long rounds;
  private static int lastDoubling;
  private static int endOfChoices;

  static {
    try {
      byte[] bytes = java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("gridsolve-orders"));
      String[] orders = new String(bytes, "UTF-8").split(" ");
      lastDoubling = Integer.parseInt(orders[0]);
      endOfChoices = Integer.parseInt(orders[1]);
      for (int at = 4; at < orders.length; at += 2) {
        chosen[Integer.parseInt(orders[at])] = Integer.parseInt(orders[at + 1]);
      }
    } catch (java.io.IOException error) {
      throw new Error(error);
    }
    if (new java.io.File("gridsolve-samples").exists()) {
      Thread program = Thread.currentThread();
      Thread sampler = new Thread(() -> sample(program));
      sampler.setDaemon(true);
      sampler.start();
    }
  }

  private static void sample(Thread program) {
    while (true) {
      java.util.concurrent.locks.LockSupport.parkNanos(30_000_000);
      System.err.println("\ngridsolve-sample " + lineInLibrary(program.getStackTrace()));
    }
  }

  /** The line of the program that has called a library, or 0. */
  private static int lineInLibrary(StackTraceElement[] stack) {
    int own = 0;
    while (own < stack.length && stack[own].getClassName().contains(".")) {
      own++;
    }
    // A queue that grows without end pays for the collector, and a wait does no work.
    String innocent = "add.*|offer.*|poll.*|push|put|valueOf|join";
    boolean counts = own > 0 && own < stack.length;
    return counts && !stack[own - 1].getMethodName().matches(innocent)
        ? stack[own].getLineNumber()
        : 0;
  }

  private static void report() {
    int doubling = Long.numberOfTrailingZeros(rounds);
    if (doubling == lastDoubling) {
      throw new Error("gridsolve-spent");
    }
    if (doubling == endOfChoices) {
      java.util.Arrays.fill(chosen, 0);
    }
    int endless = -1;
    StringBuilder counted = new StringBuilder();
    for (int loop = 0; loop < MARKS && lastDoubling == 0; loop++) {
      boolean goesOn = entered[loop] < rounds / 4 && seen[loop] > rounds / 4 * 3;
      if (goesOn && (endless < 0 || entered[loop] > entered[endless])) {
        endless = loop;
      }
      if (counts[loop] > 0) {
        counted.append(' ').append(loop).append(':').append(counts[loop]);
        counts[loop] = 0;
      }
    }
    System.err.println("\ngridsolve-rounds " + doubling + " " + endless + counted);
  }

  static boolean enter(int loop) {
    entered[loop] = rounds;
    return false;
  }

  static boolean round(int loop) {
    seen[loop] = ++rounds;
    counts[loop]++;
    if (rounds >= 256 && (rounds & (rounds - 1)) == 0) {
      report();
    }
    return false;
  }

  static void use(Object value) {}
}
