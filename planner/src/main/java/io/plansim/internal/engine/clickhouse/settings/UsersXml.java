package io.plansim.internal.engine.clickhouse.settings;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Reads a settings profile from {@code users.xml}: that of the user {@code default}, else the
 * profile {@code default}, else the only one.
 */
public final class UsersXml {
  private static final Limit DEPTH = new Limit("levels of nesting in users.xml", 100);
  private static final String DEFAULT = "default";
  private static final String PARENT = "profile";

  private final Source file;
  private final Map<String, List<Assignment>> profiles = new LinkedHashMap<>();
  private String profileOfDefaultUser = "";

  private UsersXml(Source file) {
    this.file = file;
  }

  public static List<Assignment> read(Source file) {
    UsersXml xml = new UsersXml(file);
    try {
      xml.parse();
    } catch (XMLStreamException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNumber();
      throw new InputException(
          file.atLine(line), "not well-formed XML; check the tags around here", e);
    }
    List<Assignment> settings = new ArrayList<>();
    Set<String> applied = new HashSet<>();
    // The server applies the default profile to everybody, then the user's own.
    if (xml.profiles.containsKey(DEFAULT)) {
      xml.apply(DEFAULT, applied, settings);
    }
    xml.apply(xml.chosenProfile(), applied, settings);
    return settings;
  }

  private void parse() throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // A declaration must come first, so leading blanks go; the lines keep their numbers.
    String text = file.text().stripLeading();
    int linesSkipped = file.at(file.text().length() - text.length()).line() - 1;
    XMLStreamReader xml = factory.createXMLStreamReader(new StringReader(text));
    List<String> path = new ArrayList<>();
    StringBuilder content = new StringBuilder();
    while (xml.hasNext()) {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        path.add(xml.getLocalName());
        DEPTH.check(path.size(), file.name());
        content.setLength(0);
      } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        content.append(xml.getText());
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        int line = xml.getLocation().getLineNumber() + linesSkipped;
        element(path, content.toString().strip(), file.atLine(line));
        path.remove(path.size() - 1);
      }
    }
  }

  private void element(List<String> path, String content, Position at) {
    int profile = path.indexOf("profiles") + 1;
    if (profile > 0 && profile <= 2 && profile < path.size()) {
      List<Assignment> settings =
          profiles.computeIfAbsent(path.get(profile), name -> new ArrayList<>());
      String name = path.get(path.size() - 1);
      if (path.size() == profile + 2 && !name.equals("constraints")) {
        settings.add(new Assignment(name, content, Origin.file(at)));
      }
    } else if (path.subList(1, path.size()).equals(List.of("users", DEFAULT, PARENT))) {
      profileOfDefaultUser = content;
    }
  }

  private String chosenProfile() {
    if (!profileOfDefaultUser.isEmpty()) {
      return profileOfDefaultUser;
    }
    return profiles.size() == 1 ? profiles.keySet().iterator().next() : DEFAULT;
  }

  /** A profile's parents come first, wherever it names them. */
  private void apply(String name, Set<String> applied, List<Assignment> settings) {
    List<Assignment> own = profiles.get(name);
    if (own == null) {
      String found = profiles.isEmpty() ? "none" : String.join(", ", profiles.keySet());
      throw new InputException(
          file.at(0), "<profiles> has no profile named " + name + "; it has " + found);
    }
    if (applied.add(name)) {
      DEPTH.check(applied.size(), file.name());
      own.stream()
          .filter(setting -> setting.name().equals(PARENT))
          .forEach(parent -> apply(Objects.toString(parent.value()), applied, settings));
      own.stream().filter(setting -> !setting.name().equals(PARENT)).forEach(settings::add);
    }
  }

  public static boolean isXml(Source file) {
    return file.text().stripLeading().startsWith("<");
  }
}
