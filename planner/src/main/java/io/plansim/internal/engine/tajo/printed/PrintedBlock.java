package io.plansim.internal.engine.tajo.printed;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One execution block as EXPLAIN GLOBAL prints it. Indentation is ignored, since pasting loses it.
 */
final class PrintedBlock {
  private static final Limit ENTRIES =
      new Limit("blocks, channels and operators in one Tajo plan", 5_000);

  private static final Pattern HEAD =
      Pattern.compile("Block Id:\\s*+eb_\\d++_\\d++_(\\d{1,9})\\s*+\\[(\\w++)]");
  private static final Pattern CHANNEL =
      Pattern.compile("\\[q_\\w++]\\s*+(\\d{1,9})\\s*+=>\\s*+(\\d{1,9})\\s*+\\(type=([A-Z]++)(.*)");
  private static final Pattern ENFORCER =
      Pattern.compile("\\d++:\\s*+type=Broadcast,\\s*+tables=(.*)");
  private static final Pattern OPERATOR =
      Pattern.compile(
          "([A-Z_]++)\\((\\d{1,9})\\)(?:\\((\\w++)\\)|\\s++on\\s++(\\S++)(?:\\s++as\\s++(\\S++))?)?.*");
  private static final Pattern BLOCK_NAME = Pattern.compile("eb_\\d++_\\d++_(\\d{1,9})");
  private static final Set<String> READING = Set.of("PROJECTION", "LIMIT");

  /**
   * A shuffle into the block.
   *
   * @param keys the rest of its description, which the branches of one union share
   */
  record Channel(int source, String shuffle, String keys) {}

  /** What an operator does not have is empty. */
  record Operator(
      String name, int id, String joinType, String relation, String alias, Position position) {
    boolean isScan() {
      return name.endsWith("SCAN");
    }

    boolean isBinary() {
      return name.equals("JOIN") || name.equals("UNION");
    }

    /** The number of the block whose output it scans; else -1. */
    int sourceBlock() {
      Matcher block = BLOCK_NAME.matcher(relation);
      return block.matches() ? Integer.parseInt(block.group(1)) : -1;
    }
  }

  final int number;
  final Position position;
  final List<Channel> incoming = new ArrayList<>();
  final List<Operator> operators = new ArrayList<>();
  private final Set<String> broadcastNames = new HashSet<>();

  private PrintedBlock(int number, Position position) {
    this.number = number;
    this.position = position;
  }

  /** In execution order, without the terminal block. */
  static List<PrintedBlock> readAll(Source text) {
    List<PrintedBlock> blocks = new ArrayList<>();
    boolean ended = false;
    int entries = 0;
    int lineNumber = 0;
    for (String written : (Iterable<String>) text.text().lines()::iterator) {
      Position position = text.atLine(++lineNumber);
      String line = written.replace('\u00a0', ' ').strip();
      Matcher head = HEAD.matcher(line);
      if (!head.matches()) {
        entries +=
            !blocks.isEmpty() && !ended && blocks.get(blocks.size() - 1).read(line, position)
                ? 1
                : 0;
      } else if (ended) {
        throw new InputException(position, "a second plan starts here; verify one query at a time");
      } else if (head.group(2).equals("TERMINAL")) {
        ended = true;
      } else {
        blocks.add(new PrintedBlock(Integer.parseInt(head.group(1)), position));
        entries++;
      }
      ENTRIES.check(entries, position);
    }
    if (blocks.isEmpty()) {
      throw new InputException(
          text.name()
              + ": no line starts with 'Block Id:'; give the output of EXPLAIN GLOBAL, not of plain"
              + " EXPLAIN");
    }
    if (!ended) {
      throw new InputException(
          text.atLine(lineNumber),
          "the plan ends before its TERMINAL block; give the whole output of EXPLAIN GLOBAL");
    }
    return blocks;
  }

  private boolean read(String line, Position at) {
    Matcher channel = CHANNEL.matcher(line);
    if (channel.matches() && Integer.parseInt(channel.group(2)) == number) {
      String shuffle = channel.group(3).toLowerCase(Locale.ROOT);
      return incoming.add(
          new Channel(Integer.parseInt(channel.group(1)), shuffle, channel.group(4)));
    }
    Matcher enforcer = ENFORCER.matcher(line);
    if (enforcer.matches()) {
      return broadcastNames.add(enforcer.group(1));
    }
    Matcher operator = OPERATOR.matcher(line);
    return operator.matches()
        && operators.add(
            new Operator(
                operator.group(1),
                Integer.parseInt(operator.group(2)),
                groupOf(operator, 3),
                groupOf(operator, 4),
                groupOf(operator, 5),
                at));
  }

  private static String groupOf(Matcher matcher, int group) {
    return matcher.group(group) == null ? "" : matcher.group(group);
  }

  boolean onlyReads() {
    return operators.stream()
        .allMatch(operator -> operator.isScan() || READING.contains(operator.name()));
  }

  boolean broadcasts(Operator scan) {
    String database = scan.relation().substring(0, scan.relation().lastIndexOf('.') + 1);
    return broadcastNames.contains(
        scan.alias().isEmpty() ? scan.relation() : database + scan.alias());
  }

  /** The block that a scan names, and the other branches of its union, which no scan names. */
  List<Integer> sourcesOf(Operator scan) {
    Set<Integer> named =
        operators.stream()
            .map(Operator::sourceBlock)
            .filter(block -> block >= 0)
            .collect(Collectors.toSet());
    int own = scan.sourceBlock();
    List<Integer> sources = new ArrayList<>(List.of(own));
    for (int at = 0; at < incoming.size(); at++) {
      if (!named.contains(incoming.get(at).source()) && representativeOf(at, named) == own) {
        sources.add(incoming.get(at).source());
      }
    }
    return sources;
  }

  /**
   * Of the named channels with the same keys, the last before this one, or else the first after.
   */
  private int representativeOf(int branch, Set<Integer> named) {
    int found = -1;
    for (int at = 0; at < incoming.size() && (at < branch || found < 0); at++) {
      Channel channel = incoming.get(at);
      if (named.contains(channel.source()) && channel.keys().equals(incoming.get(branch).keys())) {
        found = channel.source();
      }
    }
    return found;
  }
}
