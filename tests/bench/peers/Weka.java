// WEKA's forest, or another of its classifiers.
// Usage: java -cp weka.jar Weka.java PROBLEM[:PROBLEM]... [CLASS OPTION...]
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import weka.classifiers.Classifier;
import weka.classifiers.trees.RandomForest;
import weka.core.Attribute;
import weka.core.FastVector;
import weka.core.Instance;
import weka.core.Instances;

public class Weka {
  static Instances read(Path problem, String name, int[] subset) throws Exception {
    byte[] labels = Files.readAllBytes(problem.resolve(name + ".labels"));
    byte[] bytes = Files.readAllBytes(problem.resolve(name + ".values"));
    DoubleBuffer values = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
    FastVector classes = new FastVector();
    for (byte label : Files.readAllBytes(problem.resolve("train.labels"))) {
      while (classes.size() <= label) classes.addElement("" + classes.size());
    }
    FastVector attributes = new FastVector();
    for (int column : subset) attributes.addElement(new Attribute("c" + column));
    attributes.addElement(new Attribute("class", classes));
    Instances rows = new Instances(name, attributes, labels.length);
    rows.setClassIndex(subset.length);
    for (int row = 0; row < labels.length; ++row) {
      double[] cells = new double[subset.length + 1];
      for (int i = 0; i < subset.length; ++i) cells[i] = values.get(subset[i] * labels.length + row);
      cells[subset.length] = labels[row];
      rows.add(new Instance(1, cells));
    }
    return rows;
  }

  static Classifier forest(int[] subset, int trees, int seed) {
    RandomForest forest = new RandomForest();
    forest.setNumTrees(trees);
    forest.setNumFeatures(32 - Integer.numberOfLeadingZeros(subset.length));
    forest.setSeed(seed);
    return forest;
  }

  static Classifier named(String[] arguments) throws Exception {
    return Classifier.forName(arguments[1], Arrays.copyOfRange(arguments, 2, arguments.length));
  }

  static String classify(Path problem, int[] subset, Classifier classifier) throws Exception {
    Instances train = read(problem, "train", subset);
    Instances test = read(problem, "test", subset);
    StringBuilder predicted = new StringBuilder();
    long start = System.nanoTime();
    classifier.buildClassifier(train);
    for (int row = 0; row < test.numInstances(); ++row) {
      predicted.append(' ').append((int) classifier.classifyInstance(test.instance(row)));
    }
    return (System.nanoTime() - start) / 1e9 + predicted.toString();
  }

  public static void main(String[] arguments) throws Exception {
    long warm = System.nanoTime() + 500_000_000;
    for (String problem : arguments[0].split(":")) solve(Path.of(problem), arguments, warm);
  }

  static void solve(Path problem, String[] arguments, long warm) throws Exception {
    List<int[]> subsets =
        Files.readAllLines(problem.resolve("subsets")).stream()
            .map(line -> Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray())
            .toList();
    boolean isForest = arguments.length == 1;
    int[] first = subsets.get(0);
    while (System.nanoTime() < warm) {
      if (isForest) {
        classify(problem, first, forest(first, 5, 0));
      } else {
        classify(problem, Arrays.copyOf(first, Math.min(first.length, 8)), named(arguments));
      }
    }
    for (int i = 0; i < subsets.size(); ++i) {
      int[] subset = subsets.get(i);
      Classifier classifier = isForest ? forest(subset, 100, i + 1) : named(arguments);
      System.out.println(classify(problem, subset, classifier));
    }
  }
}
