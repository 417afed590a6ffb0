package io.plansim.internal.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** The built archive, unpacked in a folder of its own, and a shell to run it from. */
record Installation(Path home) {
  /** The exit status, and both streams as a terminal would show them. */
  record Run(int status, String output) {}

  static Installation unpackInto(Path folder) throws IOException {
    assumeTrue(Files.isExecutable(Path.of("/bin/sh")), "needs a POSIX shell");
    String name = "plansim-" + System.getProperty("plansim.version");
    Path archive = Path.of("../cli/target", name + ".zip");
    try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of());
        Stream<Path> entries = Files.walk(zip.getPath(name))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        Path target = folder.resolve(entry.toString());
        Files.createDirectories(target.getParent());
        Files.copy(entry, target);
      }
    }
    Path home = folder.resolve(name);
    assertTrue(home.resolve("bin/plansim").toFile().setExecutable(true));
    return new Installation(home);
  }

  Process start(Path directory, String command) throws IOException {
    ProcessBuilder shell =
        new ProcessBuilder("/bin/sh", "-c", command)
            .directory(directory.toFile())
            .redirectErrorStream(true);
    shell
        .environment()
        .merge("PATH", home.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
    shell.environment().put("PLANSIM_CACHE", home.resolveSibling("cache").toString());
    shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = shell.start();
    process.getOutputStream().close();
    return process;
  }

  static Run finish(Process process) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), output);
  }

  Run run(Path directory, String command) throws IOException, InterruptedException {
    return finish(start(directory, command));
  }
}
