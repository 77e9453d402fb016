//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define IN        SI  // the next command
#define CHUNK_END R8
#define OUT       DI  // the next byte to write
#define OUT_START R9
#define OUT_STOP  R10 // leaves room for a vector
#define FORMS     R11
#define LITERALS  R12
#define LENGTH    R13
#define DISTANCE  DX
#define TO        R15 // where the repeat goes
#define AHEAD     R14 // from a byte of the chunk to the size of its command; the literals lie a chunk further

#define WIDTHS    Y9
#define ONES      Y10
#define THREES    Y11
#define FOURS     Y12
#define LOW_FOUR  Y13
#define LOW_FIVE  Y14

#define SPREAD(value, to) MOVL $value, AX; VMOVD AX, X0; VPBROADCASTB X0, to

// The frame has the sizes and the literals of one chunk, aligned to a vector, and then inStop, which leaves room for a command and a vector.
//
// func decodeAVX2(out, stream []byte, in, written int) (nextIn, nextWritten int)
TEXT ·decodeAVX2(SB), 0, $2088-80
	MOVQ out_base+0(FP), OUT_START
	MOVQ out_len+8(FP), OUT_STOP
	LEAQ -const_vector(OUT_START)(OUT_STOP*1), OUT_STOP
	MOVQ written+56(FP), OUT
	ADDQ OUT_START, OUT
	MOVQ stream_base+24(FP), IN
	MOVQ stream_len+32(FP), AX
	LEAQ -(4+const_vector)(IN)(AX*1), AX
	MOVQ AX, inStop-8(SP)
	ADDQ in+48(FP), IN
	LEAQ ·forms(SB), FORMS
	SPREAD(1, ONES)
	SPREAD(3, THREES)
	SPREAD(4, FOURS)
	SPREAD(0x0F, LOW_FOUR)
	SPREAD(0x1F, LOW_FIVE)
	VBROADCASTI128 ·widths(SB), WIDTHS

nextChunk:
	MOVQ    inStop-8(SP), AX
	CMPQ    IN, AX
	JGE     done
	LEAQ    const_chunk(IN), CHUNK_END
	CMPQ    CHUNK_END, AX
	CMOVQGT AX, CHUNK_END
	LEAQ    (const_vector-1)(SP), AHEAD
	ANDQ    $-const_vector, AHEAD
	SUBQ    IN, AHEAD
	MOVQ    IN, AX

	// Y0 has first bytes, Y1 their widths, and Y2 their literals.
survey:
	VMOVDQU   (AX), Y0
	VPSRLW    $4, Y0, Y1
	VPAND     LOW_FOUR, Y1, Y1
	VPSHUFB   Y1, WIDTHS, Y1
	VMOVDQU   1(AX), Y2
	VPSRLW    $6, Y2, Y2
	VPCMPEQB  THREES, Y1, Y3
	VPBLENDVB Y3, Y2, Y0, Y2
	VPAND     THREES, Y2, Y2
	VPAND     LOW_FIVE, Y0, Y0
	VPSLLW    $2, Y0, Y0
	VPADDB    FOURS, Y0, Y0
	VPCMPEQB  ONES, Y1, Y3
	VPBLENDVB Y3, Y0, Y2, Y2
	VPADDB    Y2, Y1, Y1
	VMOVDQU   Y1, (AX)(AHEAD*1)
	VMOVDQU   Y2, const_chunk(AX)(AHEAD*1)
	ADDQ      $const_vector, AX
	CMPQ      AX, CHUNK_END
	JLT       survey

	PCALIGN $64

command:
	MOVBLZX (IN)(AHEAD*1), CX
	MOVBLZX const_chunk(IN)(AHEAD*1), LITERALS
	MOVBLZX (IN), BX
	MOVL    (IN), LENGTH
	BSWAPL  LENGTH
	MOVL    formTable_distanceBits(FORMS)(BX*4), DISTANCE
	BEXTRL  DISTANCE, LENGTH, DISTANCE
	ADDL    formTable_distance(FORMS)(BX*4), DISTANCE
	ANDL    formTable_lengthMask(FORMS)(BX*4), LENGTH
	ADDL    formTable_length(FORMS)(BX*4), LENGTH

	// AX is where the repeat comes from, and BX where it ends. Both must lie well inside.
	LEAQ (OUT)(LITERALS*1), TO
	MOVQ TO, AX
	SUBQ DISTANCE, AX
	CMPQ AX, OUT_START
	JLT  done
	LEAQ (TO)(LENGTH*1), BX
	CMPQ BX, OUT_STOP
	JGE  done

	CMPL    LITERALS, $const_block
	JHI     manyLiterals
	ADDQ    CX, IN
	NEGQ    LITERALS
	VMOVDQU (IN)(LITERALS*1), X0
	VMOVDQU X0, (OUT)
	MOVQ    BX, OUT

	CMPL LENGTH, DISTANCE
	JHI  overlapping

	// A load that spans recent stores stalls, and half of all repeats are of a word or less. Those read their block from
	// the table instead, which costs less than a branch.
	MOVL    (AX), BX
	MOVL    BX, (TO)
	LEAQ    4(AX), CX
	CMPL    LENGTH, $4
	CMOVQLS FORMS, CX
	VMOVDQU (CX), X0
	VMOVDQU X0, 4(TO)
	CMPL    LENGTH, $20
	JHI     longRepeat

next:
	CMPQ IN, CHUNK_END
	JLT  command
	JMP  nextChunk

longRepeat:
	VMOVDQU 20(AX), Y0
	VMOVDQU Y0, 20(TO)
	ADDQ    $const_vector, AX
	ADDQ    $const_vector, TO
	LEAQ    20(TO), CX
	CMPQ    CX, OUT
	JLT     longRepeat
	JMP     next

overlapping:
	CMPL           DISTANCE, $const_block
	JCC            blockByBlock
	IMUL3L         $tiling__size, DISTANCE, DISTANCE
	LEAQ           ·tilings(SB), CX
	VBROADCASTI128 (AX), Y0
	VPSHUFB        tiling_shuffle(CX)(DISTANCE*1), Y0, Y0
	MOVQ           tiling_step(CX)(DISTANCE*1), CX

tile:
	VMOVDQU Y0, (TO)
	ADDQ    CX, TO
	CMPQ    TO, OUT
	JLT     tile
	JMP     next

blockByBlock:
	VMOVDQU (AX), X0
	VMOVDQU X0, (TO)
	VMOVDQU 16(AX), X0
	VMOVDQU X0, 16(TO)
	ADDQ    $32, AX
	ADDQ    $32, TO
	CMPQ    TO, OUT
	JLT     blockByBlock
	JMP     next

	// As many as there can be: that is quicker than a loop whose end cannot be foreseen. Such a command repeats nothing.
manyLiterals:
	LEAQ    const_maxLiterals(IN), AX
	CMPQ    AX, inStop-8(SP)
	JGE     lastLiterals
	LEAQ    const_maxLiterals(OUT), AX
	CMPQ    AX, OUT_STOP
	JGE     lastLiterals
	VMOVDQU 1(IN), Y0
	VMOVDQU Y0, (OUT)
	VMOVDQU 33(IN), Y0
	VMOVDQU Y0, 32(OUT)
	VMOVDQU 65(IN), Y0
	VMOVDQU Y0, 64(OUT)
	VMOVDQU 97(IN), X0
	VMOVDQU X0, 96(OUT)

literalsCopied:
	ADDQ CX, IN
	MOVQ TO, OUT
	JMP  next

lastLiterals:
	LEAQ (IN)(LITERALS*1), AX
	CMPQ AX, inStop-8(SP)
	JGE  done
	LEAQ 1(IN), AX

someLiterals:
	VMOVDQU (AX), Y0
	VMOVDQU Y0, (OUT)
	ADDQ    $const_vector, AX
	ADDQ    $const_vector, OUT
	CMPQ    OUT, TO
	JLT     someLiterals
	JMP     literalsCopied

done:
	VZEROUPPER
	SUBQ stream_base+24(FP), IN
	MOVQ IN, nextIn+64(FP)
	SUBQ OUT_START, OUT
	MOVQ OUT, nextWritten+72(FP)
	RET
