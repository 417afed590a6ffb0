package io.plansim.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/**
 * Reads a file of any size as pieces of whole lines, each within {@link Source#FILE_BYTES}. A piece
 * knows its line numbers in the file.
 */
public final class LargeText {
  /** What becomes of a line. */
  public enum Line {
    KEPT,
    /** It is the last of its piece. */
    LAST,
    /** Its text is not needed. */
    DROPPED
  }

  /** Sees each line, with its line end, as one character for each byte. */
  public interface Cutter {
    Line judge(String line);
  }

  private final String name;
  private final Cutter cutter;
  private final Consumer<Source> action;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private ByteArrayOutputStream piece = new ByteArrayOutputStream();
  private int linesRead;
  private int linesBeforePiece;

  private LargeText(String name, Cutter cutter, Consumer<Source> action) {
    this.name = name;
    this.cutter = cutter;
    this.action = action;
  }

  /** Opens the text. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  public static void forEachPiece(
      String name, Opener text, Cutter cutter, Consumer<Source> action) {
    try (InputStream in = text.open()) {
      new LargeText(name, cutter, action).read(in);
    } catch (IOException e) {
      throw Source.unreadable(name, e);
    }
  }

  private void read(InputStream in) throws IOException {
    byte[] block = new byte[1 << 16];
    for (int length = in.read(block); length >= 0; length = in.read(block)) {
      int start = 0;
      for (int at = 0; at < length; at++) {
        if (block[at] == '\n') {
          line.write(block, start, at + 1 - start);
          start = at + 1;
          endLine();
        }
      }
      line.write(block, start, length - start);
      Source.FILE_BYTES.check((long) piece.size() + line.size(), name);
    }
    endLine();
    endPiece();
  }

  private void endLine() throws IOException {
    Line fate = cutter.judge(line.toString(ISO_8859_1));
    linesRead++;
    if (fate != Line.DROPPED) {
      line.writeTo(piece);
    } else if (piece.size() > 0) {
      piece.write('\n');
    } else {
      linesBeforePiece = linesRead;
    }
    line.reset();
    if (fate == Line.LAST) {
      endPiece();
    }
  }

  private void endPiece() {
    Source text = Source.of(name, Source.decoded(name, takePiece()), linesBeforePiece);
    linesBeforePiece = linesRead;
    action.accept(text);
  }

  private byte[] takePiece() {
    byte[] bytes = piece.toByteArray();
    piece = new ByteArrayOutputStream();
    return bytes;
  }
}
