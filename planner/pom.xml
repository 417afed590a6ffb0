<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.plansim</groupId>
    <artifactId>plansim-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>plansim-planner</artifactId>
  <description>The library: SQL front ends, engine rules and what-if analysis.</description>

  <properties>
    <not.a.library>false</not.a.library>
    <no.public.api>false</no.public.api>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.plansim</groupId>
      <artifactId>plansim-cost-model</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.calcite</groupId>
      <artifactId>calcite-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-toml</artifactId>
    </dependency>
    <!-- Calcite's own choices of these two are too old for its other dependencies. -->
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.trino.tpch</groupId>
      <artifactId>tpch</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
