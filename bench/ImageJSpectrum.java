// ImageJSpectrum IN.raw ROWS COLUMNS OUT.raw: prints the median milliseconds of ImageJ's FFT command,
// from an image to its power spectrum, and writes the power in stored order. Files are big-endian float32.

import ij.ImagePlus;
import ij.plugin.FFT;
import ij.process.FHT;
import ij.process.FloatProcessor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

public class ImageJSpectrum {
    public static void main(String[] arguments) throws Exception {
        int rows = Integer.parseInt(arguments[1]);
        int columns = Integer.parseInt(arguments[2]);
        float[] pixels = new float[rows * columns];
        ByteBuffer.wrap(Files.readAllBytes(Path.of(arguments[0]))).asFloatBuffer().get(pixels);

        double[] times = new double[3];
        ImagePlus spectrum = null;
        for (int run = 0; run < times.length; ++run) {
            ImagePlus image = new ImagePlus("noise", new FloatProcessor(columns, rows, pixels));
            long start = System.nanoTime();
            spectrum = FFT.forward(image);
            times[run] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(times);
        System.out.println(times[times.length / 2]);

        // The power is the mean square of a Hartley coefficient and its mirror.
        FHT hartley = (FHT) spectrum.getProperty("FHT");
        int n = hartley.getWidth();
        float[] h = (float[]) hartley.getPixels();
        ByteBuffer power = ByteBuffer.allocate(4 * n * n);
        for (int y = 0; y < n; ++y)
            for (int x = 0; x < n; ++x) {
                float own = h[y * n + x];
                float mirror = h[(n - y) % n * n + (n - x) % n];
                power.putFloat((own * own + mirror * mirror) / 2);
            }
        Files.write(Path.of(arguments[3]), power.array());
        System.exit(0);
    }
}
