//go:build !purego

#include "textflag.h"

DATA bytes<>+0(SB)/8, $0x0202020202020202
DATA bytes<>+8(SB)/8, $0x0202020202020202
DATA bytes<>+16(SB)/8, $0x2020202020202020
DATA bytes<>+24(SB)/8, $0x2020202020202020
DATA bytes<>+32(SB)/8, $0x5c5c5c5c5c5c5c5c
DATA bytes<>+40(SB)/8, $0x5c5c5c5c5c5c5c5c
GLOBL bytes<>(SB), RODATA|NOPTR, $48

// SPECIAL sets a bit of out for each of 16 bytes that is a backslash, or at most 0x20 once a bit is flipped.
#define SPECIAL(offset, out) \
	MOVOU    offset(SI)(AX*1), X0; \
	MOVO     X0, X1;               \
	PCMPEQB  X6, X0;               \
	PXOR     X4, X1;               \
	PMAXUB   X5, X1;               \
	PCMPEQB  X5, X1;               \
	POR      X1, X0;               \
	PMOVMSKB X0, out

// func skipPlain(data []byte, i int) int
TEXT ·skipPlain(SB), NOSPLIT, $0-40
	MOVQ  data_base+0(FP), SI
	MOVQ  data_len+8(FP), CX
	MOVQ  i+24(FP), AX
	SUBQ  $32, CX
	MOVOU bytes<>+0(SB), X4
	MOVOU bytes<>+16(SB), X5
	MOVOU bytes<>+32(SB), X6

block:
	CMPQ AX, CX
	JG   done
	SPECIAL(0, BX)
	SPECIAL(16, DX)
	SHLL $16, DX
	ORL  DX, BX
	JNZ  found
	ADDQ $32, AX
	JMP  block

found:
	TZCNTL BX, BX // an older processor runs this as BSF, which is the same for a value that is not 0
	ADDQ   BX, AX

done:
	MOVQ AX, ret+32(FP)
	RET
