// Dice sketches in many styles, for an Uno. Compile with -DSTYLE=name -DBAUD=rate.
// Each style has what it prints at start-up, and what it prints for a throw.
#include <Arduino.h>
#include <avr/sleep.h>

#define P Serial.print
#define L Serial.println
#define STYLE_OF(name, sides, start, tell) \
  namespace name { const int SIDES = sides; void banner() { start; } void show(int n) { tell; } }

int throws;

// An ESP talks at 74880 baud before its sketch runs; this is about what others then hear.
void bootNoise() {
  for (int i = 0; i < 60; i++) Serial.write(i % 3 ? random(128, 256) : random(0, 128));
}

void pips(int n) {
  L("+-------+");
  L(n > 3 ? "| o   o |" : n > 1 ? "| o     |" : "|       |");
  L(n == 6 ? "| o   o |" : n % 2 ? "|   o   |" : "|       |");
  L(n > 3 ? "| o   o |" : n > 1 ? "|     o |" : "|       |");
  L("+-------+");
}

const char *WORDS[] = {"ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX"};

STYLE_OF(face_is, 6, L("Dice v2 ready"), P("face is: "); L(n))
STYLE_OF(landed, 6, L("Enter 1 to roll"),
  L("Rolling..."); delay(300); P("It landed on : "); L(n); L("Enter 1 to roll"))
STYLE_OF(got_a, 6, P("Seed: "); L(random(1024)),
  L("Button pressed on pin 2"); P("Got a "); P(n); L(n == 6 ? "! Lucky you!" : "!"))
STYLE_OF(german, 6, L("Würfel 1 bereit"), P("Würfel: "); L(n))
STYLE_OF(latin_1, 6, , P("W\xfcrfel zeigt "); L(n))
STYLE_OF(json, 6, L("{\"ready\": 1}"), P("{\"roll\": "); P(n); L("}"))
STYLE_OF(long_json, 6, L("{\"event\":\"boot\",\"version\":3}"),
  P("{\"event\":\"roll\",\"device\":\"kitchen-table-dice\",\"count\":"); P(throws);
  P(",\"value\":"); P(n); P(",\"tilt\":"); P(random(-200, 200) / 100.0);
  P(",\"uptime_ms\":"); P(millis()); L("}"))
STYLE_OF(cr_alone, 6, P("Dice v2 ready\r"), P("Roll = "); P(n); P('\r'))
STYLE_OF(bare, 6, L("Seed: 5"); L(512), L(n))
STYLE_OF(esp, 6, bootNoise(), P("You rolled "); L(n))
STYLE_OF(counted, 6, L("Roll #0: none yet"), P("Roll #"); P(throws); P(": "); L(n))
STYLE_OF(csv, 6, L("ms,throw,face"), P(millis()); P(','); P(throws); P(','); L(n))
STYLE_OF(drawn, 6, L("*** 1 die, 6 sides ***"), pips(n); P(n); L(n == 1 ? " pip" : " pips"))
STYLE_OF(spelled, 6, L("Press one button"), P("The die says "); L(WORDS[n - 1]))
STYLE_OF(from_zero, 6, L("setup done"), P("index="); L(n - 1))
STYLE_OF(no_line_end, 6, L("Ready"), P(n); P(' '))
STYLE_OF(shown_at_start, 6, L("LED dice 1.0"); L("Showing 1"), P("Showing "); L(n))
STYLE_OF(twelve, 12, L("d12 ready"), P(n == 8 || n == 11 ? "You got an " : "You got a "); L(n))
STYLE_OF(animated, 6, L("Dice v2 ready"),
  for (int i = random(4, 9); i; i--) { P("face is: "); L(random(1, 7)); delay(50); }
  P("face is: "); L(n))
STYLE_OF(slowing, 6, ,
  L("Rolling..."); for (int i = 1; i < 6; i++) { L(random(1, 7)); delay(40 * i); } L(n))
STYLE_OF(frames_then_result, 6, L("Shake me"),
  for (int i = 0; i < 6; i++) { L(random(1, 7)); delay(40); } P("Result: "); L(n))
STYLE_OF(frames_in_a_row, 6, L("Dice 3000"),
  for (int i = random(3, 7); i; i--) { P(random(1, 7)); P(".."); delay(60); } L(n))

// delay() calls this. Sleeping there spares the simulator most of its work.
void yield() { sleep_mode(); }

// GPIOR0 and GPIOR1 are spare registers, by which the simulator learns each face and gives a seed.
void setup() {
  Serial.begin(BAUD);
  pinMode(2, INPUT);
  randomSeed(1 + GPIOR1);
  STYLE::banner();
  Serial.flush();
  GPIOR0 = 0;
}

void loop() {
  if (!digitalRead(2)) return yield();
  int face = random(1, STYLE::SIDES + 1);
  throws++;
  STYLE::show(face);
  Serial.flush();
  GPIOR0 = face;
}
