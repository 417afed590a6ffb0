package io.plansim.internal.importer.iceberg;

import io.plansim.internal.input.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * Reads a table's files from one local directory. Metadata names each file by its full original
 * location, which for a copied table is another directory or a bucket.
 */
final class LocalFiles implements FileIO {
  private static final long serialVersionUID = 1L;

  private final String directory;

  LocalFiles(Path metadataDirectory) {
    this.directory = metadataDirectory.toString();
  }

  @Override
  public InputFile newInputFile(String location) {
    Path file =
        Path.of(
            directory,
            location.substring(
                Math.max(location.lastIndexOf('/'), location.lastIndexOf('\\')) + 1));
    if (!Files.isRegularFile(file)) {
      throw new InputException(
          file
              + ": no such file, though the table's metadata names "
              + location
              + "; copy the whole metadata directory");
    }
    return org.apache.iceberg.Files.localInput(file.toFile());
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new UnsupportedOperationException("an import only reads");
  }

  @Override
  public void deleteFile(String location) {
    throw new UnsupportedOperationException("an import only reads");
  }
}
