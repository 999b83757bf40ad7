//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func lookUpAVX2(c *Column, data []byte, spans []Span, codes []uint32) int
TEXT ·lookUpAVX2(SB), NOSPLIT, $0-88
	MOVQ    c+0(FP), AX
	MOVQ    Column_slots(AX), R8
	MOVQ    Column_slots+8(AX), R9
	DECQ    R9                               // the mask of a slot's index
	MOVQ    Column_keys(AX), R10
	VMOVDQU Column_salt(AX), Y4
	MOVQ    data_base+8(FP), SI
	MOVQ    spans_base+32(FP), R11
	MOVQ    codes_base+56(FP), DI
	LEAQ    ·keyMasks+const_keyBytes(SB), R12
	MOVQ    $const_hashMix, R13
	XORL    CX, CX

span:
	CMPQ CX, spans_len+40(FP)
	JGE  done
	MOVL Span_Start(R11)(CX*8), AX
	MOVL Span_End(R11)(CX*8), DX
	SUBL AX, DX                    // the size
	CMPQ DX, $const_keyBytes
	JA   done
	LEAQ const_keyBytes(AX), BX
	CMPQ BX, data_len+16(FP)
	JA   done

	// The key.
	MOVQ    R12, BX
	SUBQ    DX, BX
	VMOVDQU (SI)(AX*1), Y0
	VPAND   (BX), Y0, Y0

	// Its hash.
	VPXOR        Y4, Y0, Y1
	VPSRLQ       $32, Y1, Y2
	VPMULUDQ     Y1, Y2, Y1
	VEXTRACTI128 $1, Y1, X2
	VPADDQ       X1, X2, X1
	VPSRLDQ      $8, X1, X2
	VPADDQ       X1, X2, X1
	VMOVQ        X1, AX
	MOVQ         AX, BX
	SHRQ         $32, BX
	XORQ         BX, AX
	IMULQ        R13, AX
	SHRQ         $32, AX

probe:
	ANDQ   R9, AX
	MOVL   (R8)(AX*4), BX
	INCQ   AX
	SUBL   $1, BX                  // the code
	JCS    done
	IMUL3Q $key__size, BX, R14
	VPXOR  (R10)(R14*1), Y0, Y1
	VPTEST Y1, Y1
	JNZ    probe
	CMPQ   DX, key_size(R10)(R14*1)
	JNE    probe
	MOVL   BX, (DI)(CX*4)
	INCQ   CX
	JMP    span

done:
	VZEROUPPER
	MOVQ CX, ret+80(FP)
	RET
