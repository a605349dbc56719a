package example;

/** Says which variant a GPU gets. A real program would hand those bytes to hipRTC's linker. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        String gpu = arguments.length > 0 ? arguments[0] : "gfx90a:sramecc+:xnack-";
        byte[] bitcode = SaxpyBitcode.load(gpu, 5);
        System.out.println(gpu + " gets " + SaxpyBitcode.find(gpu, 5).orElseThrow() + ", " + bitcode.length + " bytes");
    }
}
