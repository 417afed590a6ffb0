package io.plansim.internal.engine.tajo.settings;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.sql.StatementText;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the file of {@code --settings}: a tajo-site.xml, or a script of nothing but settings. */
public final class SettingsFile {
  private SettingsFile() {}

  public static List<Assignment> read(Source file) {
    if (!file.text().stripLeading().startsWith("<")) {
      return StatementText.split(file).stream()
          .flatMap(line -> command(line).stream())
          .map(SettingsFile::sessionValue)
          .toList();
    }
    try {
      return siteValues(file);
    } catch (XMLStreamException e) {
      int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNumber());
      String message = String.valueOf(e.getMessage());
      String cause = message.substring(message.lastIndexOf('\n') + 1).replace("Message: ", "");
      throw new InputException(file.atLine(line), "this is not well-formed XML: " + cause, e);
    }
  }

  private static Optional<SetCommand> command(StatementText statement) {
    if (!SetCommand.isCommand(statement)) {
      throw new InputException(
          statement.position(),
          "a settings file for Tajo is a tajo-site.xml, or holds only \\set and SET commands");
    }
    return SetCommand.of(statement);
  }

  private static Assignment sessionValue(SetCommand command) {
    Assignment written = command.assignment();
    String name = TajoSettings.ALL.find(written.name()).map(Setting::name).orElse(written.name());
    Position position = Objects.requireNonNull(written.origin().position());
    return new Assignment(name, written.value(), Origin.file(position));
  }

  private static List<Assignment> siteValues(Source file) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    XMLStreamReader xml = factory.createXMLStreamReader(new StringReader(file.text()));
    List<Assignment> values = new ArrayList<>();
    boolean atRoot = true;
    while (xml.hasNext()) {
      if (xml.next() != XMLStreamConstants.START_ELEMENT) {
        continue;
      }
      Position position = file.atLine(xml.getLocation().getLineNumber());
      if (xml.getLocalName().equals("property")) {
        property(xml, position).ifPresent(values::add);
      } else if (!xml.getLocalName().equals("configuration")) {
        throw new InputException(
            position,
            "expected "
                + (atRoot ? "<configuration>" : "<property>")
                + ", not <"
                + xml.getLocalName()
                + ">");
      }
      atRoot = false;
    }
    return values;
  }

  /** Hadoop skips a property that has no value. */
  private static Optional<Assignment> property(XMLStreamReader xml, Position position)
      throws XMLStreamException {
    Map<String, String> fields = new HashMap<>();
    while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
      fields.put(xml.getLocalName(), xml.getElementText().strip());
    }
    String name = fields.get("name");
    if (name == null) {
      throw new InputException(position, "this property has no <name>");
    }
    if (TajoSettings.ALL.names().contains(name) && !name.contains(".")) {
      throw new InputException(
          position,
          name + " is a session variable; tajo-site.xml takes its key, which starts with tajo.");
    }
    String value = fields.getOrDefault("value", "");
    return value.isEmpty() || !name.contains(".")
        ? Optional.empty()
        : Optional.of(new Assignment(name, value, Origin.file(position)));
  }
}
