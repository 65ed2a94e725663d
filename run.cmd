@echo off
rem ./run for Windows: with no arguments it opens the demo, and otherwise it is `companion ARGS`.
setlocal
set "here=%~dp0"
set "venv=%~dp0.venv"
set "python=py -3"
%python% -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>nul || set "python=python"
if exist "%venv%\Scripts\python.exe" goto install
%python% -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>nul
if errorlevel 1 goto no_python
%python% -m venv "%venv%" 1>&2
if errorlevel 1 exit /b 2

:install
set "python=%venv%\Scripts\python.exe"
set "wanted=import pathlib, sys; here = pathlib.Path(sys.prefix).parent; stamp = here / '.venv/run.installed'; wanted = bytes(here) + (here / 'pyproject.toml').read_bytes() + (here / 'requirements/run.lock').read_bytes()"
"%python%" -c "%wanted%; sys.exit(not stamp.exists() or stamp.read_bytes() != wanted)"
if not errorlevel 1 goto start
echo Setting up .venv from requirements/run.lock. This takes a minute, once. 1>&2
"%python%" -m pip install --quiet --disable-pip-version-check -r "%here%requirements\run.lock" 1>&2
if errorlevel 1 exit /b 2
"%python%" -m pip install --quiet --disable-pip-version-check --no-deps --editable "%here%." 1>&2
if errorlevel 1 exit /b 2
"%python%" -c "%wanted%; stamp.write_bytes(wanted)"

:start
if "%~1"=="" ("%python%" -P -m companion demo --open) else "%python%" -P -m companion %*
exit /b %errorlevel%

:no_python
echo The companion needs Python 3.11 or newer, and none was found. Get it from python.org. 1>&2
exit /b 2
