// Runs a sketch on simavr: uno SKETCH.elf SEED THROWS...
// It is reset before each count of throws. Prints "SECONDS byte N", "SECONDS face N" once a throw
// is over (0 once it has started up), and "SECONDS rate N".
#include <stdio.h>
#include <stdlib.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { GPIOR0 = 0x3e, GPIOR1 = 0x4a, UCSR0A = 0xc0, UBRR0L = 0xc4, UBRR0H = 0xc5 };

static avr_t *uno;
static int done;

static void note(const char *what, int value) {
  printf("%f %s %d\n", (double)uno->cycle / uno->frequency, what, value);
}

static void printed(avr_irq_t *irq, uint32_t byte, void *unused) { note("byte", byte); }
static void never_wait(avr_t *avr, avr_cycle_count_t cycles) {}

static void shown(avr_t *avr, avr_io_addr_t address, uint8_t face, void *unused) {
  note("face", face);
  done = 1;
}

static void run(void) {
  for (done = 0; !done;)
    if (avr_run(uno) >= cpu_Done) exit(1);
}

int main(int count, char **words) {
  static elf_firmware_t sketch;
  if (elf_read_firmware(words[1], &sketch)) return 1;
  uno = avr_make_mcu_by_name("atmega328p");
  avr_init(uno);
  avr_load_firmware(uno, &sketch);
  uno->frequency = 16000000;
  uno->sleep = never_wait;
  uint32_t no_flags = 0;
  avr_ioctl(uno, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
  avr_irq_register_notify(avr_io_getirq(uno, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), printed, 0);
  avr_register_io_write(uno, GPIOR0, shown, 0);
  avr_irq_t *button = avr_io_getirq(uno, AVR_IOCTL_IOPORT_GETIRQ('D'), 2);
  srand(atoi(words[2]));
  for (int life = 3; life < count; life++) {
    avr_raise_irq(button, 0);
    avr_reset(uno);
    uno->data[GPIOR1] = rand();
    run();
    int divisor = uno->data[UBRR0H] * 256 + uno->data[UBRR0L] + 1;
    note("rate", uno->frequency / (uno->data[UCSR0A] & 2 ? 8 : 16) / divisor);
    avr_raise_irq(button, 1);
    for (int left = atoi(words[life]); left; left--) run();
  }
}
