package io.plansim.internal.check;

import io.plansim.internal.check.CheckResult.Status;
import io.plansim.internal.text.Page;
import java.io.StringWriter;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results in the XML form that CI servers read. */
public final class JUnitReport {
  private JUnitReport() {}

  public static String of(List<CheckResult> results) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "plansim");
      xml.writeAttribute("tests", Integer.toString(results.size()));
      xml.writeAttribute("failures", count(results, Status.FAILED));
      xml.writeAttribute("errors", count(results, Status.UNREADABLE));
      xml.writeCharacters("\n");
      for (CheckResult result : results) {
        testCase(xml, result);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static void testCase(XMLStreamWriter xml, CheckResult result) throws XMLStreamException {
    xml.writeCharacters("  ");
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", "plansim");
    xml.writeAttribute("name", legal(result.file().toString()));
    if (!result.passed()) {
      xml.writeStartElement(result.status() == Status.FAILED ? "failure" : "error");
      xml.writeAttribute("message", legal(result.problems().get(0).lines().findFirst().orElse("")));
      xml.writeCharacters(legal(String.join("\n", result.problems())));
      xml.writeEndElement();
    }
    xml.writeEndElement();
    xml.writeCharacters("\n");
  }

  /** XML has no way to write control characters and non-characters. */
  private static String legal(String text) {
    return Page.printable(text).replaceAll("[\\x{FFFE}\\x{FFFF}]", "?");
  }

  private static String count(List<CheckResult> results, Status status) {
    return Long.toString(results.stream().filter(result -> result.status() == status).count());
  }
}
