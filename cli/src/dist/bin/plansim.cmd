@echo off
rem Starts plansim. JAVA_HOME picks the JVM (17 or newer), and PLANSIM_OPTS adds to its options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+UseSerialGC %PLANSIM_OPTS% -jar "%~dp0..\lib\plansim.jar" %*
exit /b %ERRORLEVEL%
