/* Both emulated boards have this much. A check's input is loaded just behind FLASH. */
MEMORY
{
    FLASH : ORIGIN = 0x00000000, LENGTH = 2560K
    RAM : ORIGIN = 0x20000000, LENGTH = 512K
}
