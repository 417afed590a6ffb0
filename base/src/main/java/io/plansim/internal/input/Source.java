package io.plansim.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A user's text under the name that messages give it, with no BOM and with LF line ends. */
public final class Source {
  public static final Limit FILE_BYTES = new Limit("bytes in one input file", 32 << 20);

  private final String name;
  private final String text;
  private final int[] lineStarts;

  private Source(String name, String text) {
    this.name = name;
    this.text = text;
    IntStream.Builder starts = IntStream.builder().add(0);
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
      starts.add(end + 1);
    }
    this.lineStarts = starts.build().toArray();
  }

  public static Source of(String name, String text) {
    String bare = text.startsWith("\uFEFF") ? text.substring(1) : text;
    return new Source(name, bare.replace("\r\n", "\n").replace('\r', '\n'));
  }

  /** Reads a UTF-8 file. */
  public static Source read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    } catch (NoSuchFileException e) {
      throw new InputException(file + ": no such file", e);
    } catch (IOException e) {
      throw new InputException(file + ": cannot read it: " + e.getMessage(), e);
    }
  }

  public static Source read(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes((int) FILE_BYTES.most() + 1);
    FILE_BYTES.check(bytes.length, name);
    try {
      return of(name, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw new InputException(name + ": not UTF-8 text; save it as UTF-8", e);
    }
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** The place of one character, by its offset in {@link #text}. */
  public Position at(int offset) {
    return span(offset, offset);
  }

  /** The text from {@code start} up to, but not including, {@code end}. */
  public Position span(int start, int end) {
    int from = Math.max(0, Math.min(start, text.length()));
    return new Position(this, from, Math.max(from, Math.min(end, text.length())));
  }

  /** The offset of a line and column, both counted from 1. */
  public int offset(int line, int column) {
    return lineStarts[Math.max(1, Math.min(line, lineStarts.length)) - 1] + Math.max(column, 1) - 1;
  }

  public Position atLine(int line) {
    return at(offset(line, 1));
  }

  int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  String lineText(int line) {
    int end = line < lineStarts.length ? lineStarts[line] - 1 : text.length();
    return text.substring(lineStarts[line - 1], end);
  }

  @Override
  public String toString() {
    return name;
  }
}
